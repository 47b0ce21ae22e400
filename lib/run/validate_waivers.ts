import { findRoot } from "../project/config.ts";
import { projectFolder } from "../project/project_folder.ts";
import type { LoadedSuite } from "../project/suite/load.ts";
import { loadWaiverFile, strayNotices } from "../project/waivers/load.ts";
import { GraphcheckError, type Problem } from "../values/problem.ts";

/**
 * The mistakes in the waiver file that a run from `cwd` would read, and notices of its sections that
 * name no check. Those can be told only from `allSuites` of the project.
 */
export async function validateWaivers(
  cwd: string,
  allSuites?: LoadedSuite[],
): Promise<{ mistakes: Problem[]; notices: Problem[] }> {
  try {
    const file = await loadWaiverFile(findRoot(cwd) ?? projectFolder(cwd));
    return { mistakes: [], notices: allSuites ? strayNotices(file, allSuites) : [] };
  } catch (error) {
    if (!(error instanceof GraphcheckError)) throw error;
    return { mistakes: error.problems, notices: [] };
  }
}
