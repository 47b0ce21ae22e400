import { createHash } from "node:crypto";
import { basename, join, relative, resolve } from "node:path";
import { fail } from "../../values/problem.ts";
import { escapeControls, quote } from "../../values/text.ts";
import { type DatabaseRef, formatDatabase } from "../database.ts";
import { readBaselineJson } from "./read.ts";
import {
  baselinesFolder,
  baselinesOf,
  isOfDatabase,
  refuseNoBaseline,
  writeOrFail,
} from "./store.ts";
import { exists } from "../paths.ts";

/** The one pin that GraphCheck and our first release kept. It serves its baseline's database. */
const PROJECT_PIN = "current-baseline.json";

const PIN_FIX = 'Pin another with "graphcheck baseline set".';

/** A short name that stands for some parts, and can be a file's. */
export function digestOf(...parts: unknown[]): string {
  return createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 16);
}

// A file for each database, so that pinning one never rewrites another's.
function pinFile(artifactsDir: string, { host, port, database }: DatabaseRef): string {
  return join(baselinesFolder(artifactsDir), "pins", `${digestOf(host, port, database)}.json`);
}

/** Makes a baseline the one that `latest` means for a database. */
export function pinBaseline(artifactsDir: string, database: DatabaseRef, path: string): void {
  const pin = { database, baseline: relative(baselinesFolder(artifactsDir), path) };
  writeOrFail(pinFile(artifactsDir, database), `${JSON.stringify(pin, null, 2)}\n`);
}

/** The path of the baseline that is pinned for a database, if any. */
export function pinnedBaseline(artifactsDir: string, database: DatabaseRef): string | undefined {
  const own = readPin(artifactsDir, pinFile(artifactsDir, database)) ??
    readPin(artifactsDir, pinFile(artifactsDir, { database: database.database }));
  const path = own ?? readPin(artifactsDir, join(artifactsDir, PROJECT_PIN));
  if (path === undefined || isOfDatabase(readBaselineJson(path), database)) return path;
  if (own === undefined) return undefined;
  const message = `The pinned baseline ${quote(basename(path))} was replaced by one that is ` +
    `not of ${escapeControls(formatDatabase(database))}`;
  fail("baseline.current_invalid", message, PIN_FIX);
}

/** What `latest` means: the database's pinned baseline, else its newest complete one, else its newest. */
export function latestBaseline(artifactsDir: string, database: DatabaseRef): string {
  return pinnedBaseline(artifactsDir, database) ??
    baselinesOf(artifactsDir, database).find(({ partial }) => !partial)?.path ??
    baselinesOf(artifactsDir, database).next().value?.path ??
    refuseNoBaseline(artifactsDir, database);
}

function readPin(artifactsDir: string, pin: string): string | undefined {
  if (!exists(pin)) return undefined;
  let path: string;
  try {
    path = resolve(baselinesFolder(artifactsDir), readBaselineJson(pin).baseline as string);
  } catch {
    const message = `${relative(artifactsDir, pin)} does not name a baseline`;
    fail("baseline.current_invalid", message, PIN_FIX);
  }
  if (exists(path)) return path;
  fail("baseline.current_missing", `The pinned baseline ${quote(basename(path))} is gone`, PIN_FIX);
}
