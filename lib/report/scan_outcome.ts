import type { Scan, Written } from "../scan/scan.ts";
import { formatCount, plural } from "../values/text.ts";
import type { Paint } from "./paint.ts";

/** The lines that end a scan: how much looks wrong, what was left out, and what to do next. */
export function outcomeLines(scan: Scan, paint: Paint): string[] {
  if (scan.nodes === 0) {
    return [paint("The database is empty, so nothing was examined.", "yellow", "bold")];
  }
  const next = scan.written ? writtenLines(scan, scan.written, paint) : [
    `To draft checks from this: ${paint("graphcheck scan --write checks/draft.yml", "cyan")}`,
  ];
  const notes = [...layoutLines(scan), ...leftOutLines(scan)];
  return [verdictLine(scan, paint), ...notes.map((it) => paint(it, "dim")), ...next];
}

function layoutLines({ layout }: Scan): string[] {
  return layout ? [`The graph has the ${layout} layout, so the GraphRAG pack was applied.`] : [];
}

function verdictLine({ findings, covered }: Scan, paint: Paint): string {
  const defects = findings.filter(({ kind }) => kind !== "personal_data").length;
  if (defects > 0) {
    return paint(`${plural(defects, "thing looks", "things look")} wrong.`, "red", "bold");
  }
  return paint(`Nothing${covered > 0 ? " else" : ""} looks wrong.`, "green", "bold");
}

/** A sentence for each reason that findings were left out. */
export function leftOutLines({ covered, doubtful }: Scan): string[] {
  const lines: string[] = [];
  if (covered > 0) {
    lines.push(`Left out: ${plural(covered, "finding")} that approved checks cover or waive.`);
  }
  if (doubtful > 0) {
    lines.push(`Left out: ${formatCount(doubtful)} that may well be right, which --all lists.`);
  }
  return lines;
}

function writtenLines({ drafts = [] }: Scan, written: Written, paint: Paint): string[] {
  const { paths, unchecked, baseline, misplaced } = written;
  const notes: string[] = [];
  if (unchecked > 0) {
    notes.push(
      `No check fails on ${plural(unchecked, "finding")}: a lapse that good loads will add to ` +
        "is tolerated by a check marked KNOWN or left to the anomalies check, " +
        "and a draft lists no person or masked value.",
    );
  }
  if (baseline) notes.push(paint(`Stored a first baseline in ${baseline}.`));
  if (paths.length === 0) {
    return [...notes, "Approved checks cover all that a draft would, so no file was written."];
  }
  const checks = drafts.reduce((sum, draft) => sum + draft.checks, 0);
  const home = misplaced?.checksDir === undefined
    ? 'To run it, make a project with "graphcheck init", and put the draft in its checks folder.'
    : `To run it, move it to ${misplaced.checksDir}, under a name that ends in .yml.`;
  return [
    paint(`Drafted ${plural(checks, "check")} in ${paths.join(", ")}.`),
    ...notes,
    `Next, read it and see what it does: ${paint(`graphcheck try ${paths[0]}`, "cyan")}`,
    ...misplaced ? [paint(home)] : [],
  ];
}
