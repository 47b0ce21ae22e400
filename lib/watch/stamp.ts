import { statSync } from "node:fs";

/** Text that changes whenever one of these files is written, replaced, created or removed. */
export function stampOfFiles(paths: string[]): string {
  return paths.map((path) => `${path} ${stampOfFile(path)}`).join("\n");
}

function stampOfFile(path: string): string {
  try {
    // The time of change, unlike that of modification, is not carried over by a copy.
    const { ino, size, mtimeMs, ctimeMs } = statSync(path);
    return [ino, size, mtimeMs, ctimeMs].join();
  } catch {
    return "absent";
  }
}
