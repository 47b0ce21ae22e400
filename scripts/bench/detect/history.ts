import { readdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { DAY, HOUR } from "./clock.ts";
import type { Snapshot } from "./snapshot.ts";
import { readSnapshot } from "./snapshot_file.ts";

/** The graph as one load left it. */
export interface Version {
  name: string;
  /** When it was loaded, in milliseconds since 1970. */
  time: number;
  snapshot: Snapshot;
  /** Marks a real load that is known to have gone wrong. */
  isBad?: boolean;
}

/** The versions of one graph, oldest first. The first is the one that is scanned. */
export interface History {
  name: string;
  /** How many good loads follow the first version. */
  goodLoads: number;
  versions(): Iterable<Version>;
  /** Confines each injected fault to the members that its load adds. */
  faultsInNewest?: boolean;
}

/** A Monday evening, on which a history starts if it has no dates of its own. */
export const START: number = Date.parse("2025-01-06T22:00:00Z");

/** The history in a folder of snapshot files, in the order of their names. */
export function historyInFolder(folder: string, maxLoads = Infinity): History {
  const files = readdirSync(folder).filter((file) => /\.jsonl(\.gz)?$/.test(file))
    .sort(new Intl.Collator("en", { numeric: true }).compare)
    .slice(0, maxLoads + 1);
  const isBad = (file: string): boolean => file.includes(".bad.");
  if (files.length < 2 || isBad(files[0])) {
    throw new Error(`${folder} needs two or more .jsonl or .jsonl.gz files, the first a good one`);
  }
  return {
    name: basename(resolve(folder)),
    goodLoads: files.filter((file) => !isBad(file)).length - 1,
    *versions() {
      let time: number | undefined;
      for (const file of files) {
        time = timeOf(file, time);
        const snapshot = readSnapshot(join(folder, file));
        yield { name: file.replace(/\.jsonl.*/, ""), time, snapshot, isBad: isBad(file) };
      }
    },
  };
}

/** The evening of the date that a file's name starts with, or else a day after the last load. */
function timeOf(file: string, last: number | undefined): number {
  const dated = Date.parse(`${file.match(/^\d{4}-\d\d-\d\d/)}T22:00:00Z`);
  if (Number.isNaN(dated)) return last === undefined ? START : last + DAY;
  return last === undefined ? dated : Math.max(dated, last + HOUR);
}
