import { join } from "node:path";
import type { Problem } from "../../values/problem.ts";
import { nearest, quote } from "../../values/text.ts";
import type { LoadedSuite } from "../suite/load.ts";
import { sectionName, WAIVER_FILE, type WaiverFile, type WaiverSection } from "./file.ts";
import { infoOf } from "../../results/paths.ts";

/** The waiver file in a project's root, if there is one. It throws every mistake in it at once. */
export async function loadWaiverFile(root: string): Promise<WaiverFile | undefined> {
  if (!infoOf(join(root, WAIVER_FILE), Deno.lstatSync)) return undefined;
  const { readWaiverFile } = await import("./parse.ts");
  return readWaiverFile(root);
}

/** The sections that name no check of a project. None while an invalid suite may hold the check. */
export function straySections({ sections }: WaiverFile, loaded: LoadedSuite[]): WaiverSection[] {
  if (loaded.some(({ problems }) => problems.length > 0)) return [];
  const known = checkNames(loaded);
  return sections.filter(({ check }) => !known.has(check));
}

/** A notice for each of those sections. */
export function strayNotices(file: WaiverFile | undefined, loaded: LoadedSuite[]): Problem[] {
  if (!file) return [];
  return straySections(file, loaded).map(({ check, line }) => {
    const near = nearest(check, checkNames(loaded));
    const drop = 'Delete the section, or run "graphcheck waive --all --prune".';
    return {
      code: "run.waiver_unused",
      message: `These waivers are for ${quote(check)}, and there is no such check`,
      fix: near ? `If it is now ${quote(near)}, write that here. ${drop}` : drop,
      at: { file: WAIVER_FILE, line, column: 1 },
    };
  });
}

function checkNames(loaded: LoadedSuite[]): Set<string> {
  return new Set(loaded.flatMap(({ suite }) => suite.checks.map(sectionName)));
}
