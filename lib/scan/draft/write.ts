import { extname } from "node:path";
import { writeWhole } from "../../results/write_whole.ts";
import { fail, messageOf } from "../../values/problem.ts";
import { escapeControls, quote } from "../../values/text.ts";
import type { DraftedSuite } from "./draft.ts";
import { exists } from "../../results/paths.ts";

/** Refuses a path that is taken, since a draft never replaces a file. */
export function checkDraftPath(path: string): void {
  if (!exists(path)) return;
  const fix = "Name another file, or delete that one first.";
  fail("scan.write_failed", `${quote(path)} exists, and a draft never replaces a file`, fix);
}

/** The file of the draft with this index: `draft.yml`, then `draft-2.yml` and so on. */
export function draftPath(path: string, index: number): string {
  if (index === 0) return path;
  const extension = extname(path);
  return `${path.slice(0, path.length - extension.length)}-${index + 1}${extension}`;
}

/** Writes all of some drafts or none, and returns their paths. */
export function writeDrafts(path: string, drafts: DraftedSuite[]): string[] {
  const paths = drafts.map((_, index) => draftPath(path, index));
  paths.forEach(checkDraftPath);
  drafts.forEach(({ text }, index) => {
    try {
      writeWhole(paths[index], text, { createNew: true });
    } catch (error) {
      for (const written of paths.slice(0, index)) Deno.removeSync(written);
      const message = escapeControls(`Cannot write "${paths[index]}": ${messageOf(error)}`);
      fail("scan.write_failed", message, "Name a new file in a folder that you may write to.");
    }
  });
  return paths;
}
