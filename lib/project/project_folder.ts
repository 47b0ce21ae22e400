// Where the process looks for its project. Paths that the user types still start from the working
// directory, as the shell completes them.
import { resolve } from "node:path";

let chosen: string | undefined;

/** Makes the whole process look for its project from this folder, as `--project` asks. */
export function chooseProjectFolder(path: string): void {
  chosen = resolve(path);
}

/** The folder that was chosen, or else the one where the work started. */
export function projectFolder(start: string = Deno.cwd()): string {
  return chosen ?? resolve(start);
}
