// What the answers of several tools have in common.
import type { Access } from "../run/access.ts";
import type { Fit } from "./fit.ts";

/** Gives an answer the key `hidden_data` if the server hides some data from the account. */
export async function notingHiddenData<T extends object>(
  work: (onHiddenData: Access["onHiddenData"]) => Promise<T>,
): Promise<T & { hidden_data?: string }> {
  const notes = new Set<string>();
  const answer = await work((note) => notes.add(note));
  return notes.size > 0 ? { ...answer, hidden_data: [...notes].join(". ") } : answer;
}

/** An answer that holds rows: as many as fit, with their number and what was masked. */
export function rowsAnswer(
  { rows, masked, ...head }: { rows: object[]; masked: Set<string> },
  fit: Fit,
): object {
  const answer = fit({ ...head, row_count: rows.length, rows, ...maskedKey(masked) }, "rows");
  // Fitting may have dropped rows.
  return { ...answer, row_count: answer.rows.length };
}

/** The `masked` key of an answer, which is left out when nothing was masked. */
export function maskedKey(masked: Set<string>): { masked?: string[] } {
  // An offender's value that comes from no one property is masked under no name.
  return masked.size > 0 ? { masked: [...masked].map((name) => name || "value") } : {};
}
