import { lstatSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { exists } from "./paths.ts";

/** How to write a file. */
export interface WriteOptions {
  /** Refuses to replace anything. */
  createNew?: boolean;
  /** The permissions of a file that is created. One that is replaced keeps its own. */
  mode?: number;
}

// Names for a stream that is already open, which may well be a regular file: `-o /dev/stdout >> log`.
const OPEN_STREAM = /^\/(dev\/(stdout|stderr|fd\/\d+)|proc\/[^/]+\/fd\/\d+)$/;

/**
 * Writes a file, and the folders above it. If that fails, as on a full disk, it throws the system's
 * error and what was there before is intact. Links, owner and permissions are kept.
 */
export function writeWhole(path: string, text: string, options: WriteOptions = {}): void {
  const bytes = new TextEncoder().encode(text);
  Deno.mkdirSync(dirname(path), { recursive: true });
  if (options.createNew) return create(path, bytes, options.mode);
  const old = statIfPresent(path);
  const target = followLinks(path);
  if (OPEN_STREAM.test(target) || (old && !old.isFile)) {
    return writeFileSync(path, bytes, { flag: "a" });
  }
  if (!old) return replace(target, bytes, options.mode);
  // Opening it also refuses a read-only file, which a rename would replace regardless.
  using file = Deno.openSync(target, { write: true });
  if ((old.nlink ?? 1) > 1) return overwrite(file, bytes, old.size);
  try {
    replace(target, bytes, old.mode ?? undefined, old);
  } catch (error) {
    if (!forbidsReplacing(error)) throw error;
    overwrite(file, bytes, old.size);
  }
}

function statIfPresent(path: string): Deno.FileInfo | undefined {
  try {
    return Deno.statSync(path);
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw error;
  }
}

// Unlike realpath, this also follows a link to a file that does not exist yet.
function followLinks(path: string): string {
  if (OPEN_STREAM.test(path)) return path;
  const real = join(Deno.realPathSync(dirname(path)), basename(path));
  if (!lstatSync(real, { throwIfNoEntry: false })?.isSymbolicLink()) return real;
  return followLinks(resolve(dirname(real), Deno.readLinkSync(real)));
}

function create(path: string, bytes: Uint8Array, mode?: number): void {
  using file = Deno.openSync(path, { write: true, createNew: true, mode });
  try {
    writeAt(file, 0, bytes);
    file.syncDataSync();
  } catch (error) {
    Deno.removeSync(path);
    throw error;
  }
}

// A reader finds the old file or the new one, never a part.
function replace(path: string, bytes: Uint8Array, mode?: number, old?: Deno.FileInfo): void {
  const temporary = join(dirname(path), `.${crypto.randomUUID()}.tmp`);
  try {
    create(temporary, bytes, mode);
    if (old && Deno.build.os !== "windows") {
      Deno.chownSync(temporary, old.uid, old.gid);
      Deno.chmodSync(temporary, old.mode!);
    }
    Deno.renameSync(temporary, path);
  } finally {
    if (exists(temporary)) Deno.removeSync(temporary);
  }
}

// The file is writable, but its folder is not, or it is another user's, or a container mounts it.
function forbidsReplacing(error: unknown): boolean {
  return ["EACCES", "EPERM", "EBUSY", "EROFS"].includes((error as { code: string }).code);
}

// The part past the old end is written first, so a full disk is met before any old byte is lost.
function overwrite(file: Deno.FsFile, bytes: Uint8Array, oldSize: number): void {
  try {
    writeAt(file, oldSize, bytes.subarray(oldSize));
  } catch (error) {
    file.truncateSync(oldSize);
    throw error;
  }
  writeAt(file, 0, bytes.subarray(0, oldSize));
  file.truncateSync(bytes.length);
}

function writeAt(file: Deno.FsFile, position: number, bytes: Uint8Array): void {
  file.seekSync(position, Deno.SeekMode.Start);
  let written = 0;
  while (written < bytes.length) written += file.writeSync(bytes.subarray(written));
}
