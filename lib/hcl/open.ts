import { dirname, parse, relative, sep } from "node:path";
import type { Alerting } from "./definitions.ts";
import { IGNORED } from "./loading/reader.ts";
import { loadHcl } from "./loading/load.ts";
import type { Profiles } from "../project/profiles.ts";
import { readText } from "../project/read_text.ts";
import type { LoadedSuite } from "../project/suite/load.ts";
import type { Variables } from "../project/variables.ts";
import { GraphcheckError, type Problem } from "../values/problem.ts";

/** What a config.hcl gives a workspace. */
export interface HclParts {
  suites(): LoadedSuite[];
  profiles(): Profiles;
  notices?: Problem[];
  alerting?: Alerting;
}

/**
 * The one suite and the connections of a config.hcl, which results name by its path from `root`.
 * It throws only if the file cannot be read. With `strict`, its warnings count as problems.
 */
export async function openHcl(
  path: string,
  root: string,
  strict = false,
  variables?: Variables,
): Promise<HclParts> {
  const file = relative(root, path).replaceAll(sep, "/");
  const text = readText(path, file, "suite.unreadable");
  try {
    const { suite, connections, alerting, problems, warnings } = await loadHcl(
      text,
      file,
      dirname(path),
      variables,
    );
    const all = strict ? [...problems, ...warnings] : problems;
    return {
      suites: () => [{ suite, problems: all, parsed: true }],
      profiles: () => connections,
      alerting,
      notices: warnings.filter(({ code }) => code === IGNORED),
    };
  } catch (error) {
    if (!(error instanceof GraphcheckError)) throw error;
    const suite = { id: parse(file).name, file, sha: "", checks: [] };
    return {
      suites: () => [{ suite, problems: error.problems, parsed: false }],
      profiles() {
        throw error;
      },
    };
  }
}
