import { type LoadedSuite, parseSuite } from "../../project/suite/load.ts";
import { MAX_FILE_BYTES } from "../../project/read_text.ts";
import { fail } from "../../values/problem.ts";
import { type FlatProblem, flatten } from "../list.ts";
import type { Workspace } from "../workspace.ts";
import { fit } from "./fit.ts";

/** Loads the text of a suite that no file holds. */
export function loadDraft({ packs }: Workspace, text: string): LoadedSuite {
  if (new Blob([text]).size > MAX_FILE_BYTES) {
    fail("suite.unreadable", "The text is larger than 4 MiB", "Split it into smaller suites.");
  }
  return parseSuite(text, "draft.yml", packs);
}

/** Every mistake in the text of a suite, found without a database. */
export function validateDraft(
  workspace: Workspace,
  text: string,
): { ok: boolean; problems: Omit<FlatProblem, "file">[] } {
  const problems = loadDraft(workspace, text).problems.map(flatten).map(({ file: _, ...problem }) =>
    problem
  );
  return fit({ ok: problems.length === 0, problems }, "problems");
}
