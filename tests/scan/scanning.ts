import assert from "node:assert/strict";
import { join } from "node:path";
import { evaluate } from "../../lib/run/evaluate.ts";
import { scanGraph } from "../../lib/run/scan.ts";
import { openWorkspace } from "../../lib/run/workspace.ts";
import type { CheckResult } from "../../lib/results/results.ts";
import { lapsesAmong } from "../../lib/scan/draft/lapses.ts";
import type { Finding } from "../../lib/scan/findings.ts";
import type { ScratchProject } from "../support/cli.ts";

/** The complaints of the findings that no check follows from. */
const UNDRAFTED =
  /one letter off|in other words|value's link|share their link|items, a value unlike/;

/** Scans a project's database, and may draft a suite into one of its files. */
export async function scanOf({ root }: ScratchProject, file?: string, options = {}) {
  return await scanGraph(await openWorkspace({ cwd: root }), {
    ...options,
    write: file && join(root, file),
  });
}

/** Each finding as `kind place count`, sorted. */
export function summaries(findings: Finding[]) {
  return findings.map(({ kind, label, rel_type, property, count }) =>
    `${kind} ${label ?? rel_type}${property ? `.${property}` : ""} ${count}`
  ).sort();
}

/** The checks of a draft that would not pass if it were approved. */
export async function brokenChecks({ root }: ScratchProject, file: string) {
  const workspace = await openWorkspace({ cwd: root, file });
  const { results, problems } = await evaluate(workspace, { trial: true });
  assert.deepEqual(problems, []);
  assert.ok(results.checks.length > 0);
  return results.checks.filter(({ verdict }) => verdict !== "pass");
}

/** Each finding, but for personal data, lapses and what may be right, fails one check with its own count. */
export function assertFailsAsFound(broken: CheckResult[], findings: Finding[]) {
  assert.deepEqual(
    broken.filter(({ verdict }) => verdict !== "fail").map(({ id, error }) => [id, error]),
    [],
  );
  const defects = findings.filter(({ kind, complaint }) =>
    kind !== "personal_data" && !UNDRAFTED.test(complaint)
  ).map((finding) => ({
    finding,
    population: { kind: finding.label ? "node" : "rel", name: finding.label ?? finding.rel_type },
    basis: {
      kind: finding.kind,
      offenders: finding,
      population: finding.population,
      byHabit: finding.confidence === "likely",
    },
  }));
  const lapses = lapsesAmong(defects);
  const drafted = defects.filter((it) => !lapses.includes(it)).map(({ finding }) => finding);
  assert.deepEqual(
    broken.map(({ evidence }) => Number(evidence!.total_count)).sort(),
    drafted.map(({ count }) => count).sort(),
    `${summaries(drafted).join("\n")}\n${
      broken.map((it) => `${it.id} ${it.evidence!.total_count}`).join("\n")
    }`,
  );
}

/** Without its tolerance, each guard of a draft fails with the count in its comment. Returns their ids. */
export async function assertGuardsCountAsFound(project: ScratchProject, file: string) {
  const draft = Deno.readTextFileSync(join(project.root, file));
  const guards = [...draft.matchAll(/^ +- \{ id: ([^,]+), .* # KNOWN: ([\d,]+) of /gm)]
    .map(([, id, count]) => [id, Number(count.replaceAll(",", ""))] as const);
  await project.write("strict.yml", draft.replaceAll(/, tolerance: \{[^}]*\}/g, ""));
  const broken = await brokenChecks(project, "strict.yml");
  const countOf = (id) => Number(broken.find((it) => it.id === id)?.evidence?.total_count);
  assert.deepEqual(guards.map(([id]) => [id, countOf(id)]), guards);
  return guards.map(([id]) => id);
}
