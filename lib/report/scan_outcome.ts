import type { Scan } from "../scan/scan.ts";
import { plural } from "../values/text.ts";
import type { Paint } from "./paint.ts";

/** The lines that end a scan: how much looks wrong, and what to do next. */
export function outcomeLines(scan: Scan, paint: Paint): string[] {
  return [outcomeLine(scan, paint), ...nextLines(scan, paint)];
}

function outcomeLine({ nodes, findings }: Scan, paint: Paint): string {
  if (nodes === 0) {
    return paint("The database is empty, so nothing was examined.", "yellow", "bold");
  }
  const defects = findings.filter(({ kind }) => kind !== "personal_data").length;
  if (defects === 0) return paint("Nothing looks wrong.", "green", "bold");
  return paint(`${plural(defects, "thing looks", "things look")} wrong.`, "red", "bold");
}

function nextLines({ nodes, draft }: Scan, paint: Paint): string[] {
  if (nodes === 0) return [];
  if (!draft) {
    return [
      `To draft checks from this: ${paint("graphcheck scan --write checks/draft.yml", "cyan")}`,
    ];
  }
  const paths = [draft.path, ...draft.morePaths ?? []].join(", ");
  return [
    paint(`Drafted ${plural(draft.checks, "check")} in ${paths}.`),
    `Review them with ${paint(`graphcheck try ${draft.path}`, "cyan")}, ` +
    'then delete "generated: true" to approve.',
  ];
}
