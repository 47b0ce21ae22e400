import type { Results } from "../results/results.ts";
import { painter } from "./paint.ts";

/** What to do after the trial of a draft. */
export function renderApproval({ totals }: Results, file: string, color: boolean): string {
  const paint = painter(color);
  const waive = paint('graphcheck waive --all --reason "Before checks"', "cyan");
  const steps = [
    totals.errored > 0 && "Correct or delete the checks that error.",
    paint(`To approve ${file}, delete "generated: true" from it.`),
    totals.fail + totals.warn > 0 && `Fix what fails, or accept today's offenders: ${waive}`,
    `After each load: ${paint("graphcheck run", "cyan")}`,
  ].filter(Boolean);
  return `\nNext:\n${steps.map((step, index) => `  ${index + 1}. ${step}\n`).join("")}`;
}
