import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { CONFIG_FILE } from "../project/config.ts";
import { PROFILES_FILE } from "../project/profiles.ts";
import { WAIVER_FILE } from "../project/waivers/file.ts";
import type { Workspace } from "./workspace.ts";
import { exists } from "../results/paths.ts";

/** Whether a project's settings, profiles, waivers or suites have been written since a time. */
export function isEditedSince({ root, checksDir }: Workspace, time: Date): boolean {
  const paths = [CONFIG_FILE, PROFILES_FILE, WAIVER_FILE].map((name) => join(root, name));
  if (checksDir !== undefined && exists(checksDir)) {
    // A folder's own time shows that a file was removed from it.
    const names = readdirSync(checksDir, { recursive: true, encoding: "utf8" });
    paths.push(checksDir, ...names.map((name) => join(checksDir, name)));
  }
  return paths.some((path) => {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats !== undefined && stats.ctime > time;
  });
}
