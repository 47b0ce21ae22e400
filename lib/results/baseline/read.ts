import { isMap } from "../../values/value.ts";
import { fail, GraphcheckError, messageOf } from "../../values/problem.ts";
import { cut, escapeControls, quote } from "../../values/text.ts";
import type { Baseline } from "./baseline.ts";
import { ROUNDED_VERSIONS, roundedSchema } from "../graphcheck/baseline.ts";
import { baselineSchema, OWN_VERSIONS } from "./schema.ts";

/** The largest baseline that is read, or written. */
export const MAX_MEGABYTES = 64;
const VERSIONS: unknown[] = [...ROUNDED_VERSIONS, ...OWN_VERSIONS];

/** Reads a baseline of any version. */
export function readBaseline(path: string): Baseline {
  return parseBaseline(readBaselineJson(path), path);
}

/** The keys of a baseline file, not yet validated. */
export function readBaselineJson(path: string): Record<string, unknown> {
  try {
    const { size, isFile } = Deno.statSync(path);
    if (!isFile) throw new Error("it is not a file");
    if (size > MAX_MEGABYTES * 2 ** 20) throw new Error(`it is larger than ${MAX_MEGABYTES} MB`);
    const text = new TextDecoder("utf-8", { fatal: true }).decode(Deno.readFileSync(path));
    const json: unknown = JSON.parse(text);
    if (!isMap(json)) throw new Error("it is not a JSON object");
    return json;
  } catch (error) {
    if (error instanceof Deno.errors.NotFound || error instanceof Deno.errors.NotADirectory) {
      const fix = 'Correct the name, or write that file with "graphcheck profile --output FILE".';
      fail("baseline.not_found", `There is no baseline at "${escapeControls(path)}"`, fix);
    }
    throw invalid(path, messageOf(error));
  }
}

/** Validates what was read from `path`. */
export function parseBaseline(json: Record<string, unknown>, path: string): Baseline {
  const version = json.schema_version;
  if (typeof version !== "string") throw invalid(path, 'it has no "schema_version" text');
  if (!VERSIONS.includes(version)) {
    throw invalid(path, `its version is ${quote(version)}, not one of ${VERSIONS.join(", ")}`);
  }
  const parsed = (OWN_VERSIONS.includes(version) ? baselineSchema : roundedSchema).safeParse(json);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw invalid(path, `${issue.path.join(".")}: ${issue.message}`);
}

function invalid(path: string, why: string): GraphcheckError {
  return new GraphcheckError({
    code: "baseline.invalid",
    message: escapeControls(`Cannot read the baseline "${path}": ${cut(why, 300)}`),
    fix: 'Use a file as "graphcheck profile" wrote it, in UTF-8, or write a new one.',
  });
}
