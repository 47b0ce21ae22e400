import { Buffer } from "node:buffer";
import { isJsonMap } from "../values/json.ts";

/** The most that an answer holds, in bytes. Hosts cut or set aside one past about 50,000. */
export const ANSWER_LIMIT = 45_000;

/**
 * Gives an answer within a limit. Lists with these names, at any depth, lose their ends, the first
 * name first. Beside each that does, `<name>_omitted` counts the loss, and the answer is marked
 * `truncated`: `fit({ rows }, "rows")` may give `{ rows: […], rows_omitted: 7, truncated: true }`.
 */
export type Fit = <T extends object>(answer: T, ...lists: string[]) => T & { truncated?: true };

/** The bytes of an answer as JSON with no spaces. */
export function sizeOf(answer: object): number {
  return Buffer.byteLength(JSON.stringify(answer));
}

/** A {@linkcode Fit} for answers that `format` writes in at most `limit` bytes. */
export function fitter(limit: number, format: (answer: object) => string = JSON.stringify): Fit {
  const fits = (answer: object): boolean => Buffer.byteLength(format(answer)) <= limit;
  return (answer, ...lists) => {
    if (fits(answer)) return answer;
    let shortened = { ...answer, truncated: true as const };
    for (const name of lists) {
      const length = greatest(limit, (length) => fits(shorten(shortened, name, length)));
      shortened = shorten(shortened, name, length);
      if (fits(shortened)) break;
    }
    return shortened;
  };
}

/** The greatest number under `tooMany` that is accepted, by binary search. It may be 0. */
export function greatest(tooMany: number, accepts: (number: number) => boolean): number {
  let most = 0;
  while (tooMany - most > 1) {
    const middle = Math.floor((most + tooMany) / 2);
    if (accepts(middle)) most = middle;
    else tooMany = middle;
  }
  return most;
}

function shorten<T>(json: T, name: string, length: number): T {
  if (Array.isArray(json)) return json.map((item) => shorten(item, name, length)) as T;
  if (!isJsonMap(json)) return json;
  return Object.fromEntries(
    Object.entries(json).flatMap(([key, value]) => {
      if (key !== name || !Array.isArray(value)) return [[key, shorten(value, name, length)]];
      const omitted = value.length - length;
      return omitted > 0
        ? [[key, value.slice(0, length)], [`${key}_omitted`, omitted]]
        : [[key, value]];
    }),
  ) as T;
}
