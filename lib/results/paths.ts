// What every run asks about paths. `node:fs` could answer too, but takes 5 ms to load.

/** Whether something can be reached at a path. */
export function exists(path: string): boolean {
  try {
    Deno.statSync(path);
    return true;
  } catch {
    return false;
  }
}

/** What `stat` says of a path, or undefined if nothing is there. It throws if it cannot tell. */
export function infoOf(path: string, stat = Deno.statSync): Deno.FileInfo | undefined {
  try {
    return stat(path);
  } catch (error) {
    const { NotFound, NotADirectory } = Deno.errors;
    if (error instanceof NotFound || error instanceof NotADirectory) return undefined;
    throw error;
  }
}
