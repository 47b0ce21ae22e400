// What each anomalies check has observed of each database. An observation is a baseline in a file of
// its own, which is written whole and never changed, so runs at the same time need no lock.
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { DatabaseRef } from "../database.ts";
import type { Baseline, BaselineFile } from "./baseline.ts";
import { digestOf } from "./pins.ts";
import { parseBaseline, readBaselineJson } from "./read.ts";
import {
  baselinesFolder,
  databaseOfFile,
  stampOfBaseline,
  writeBaseline,
  writeOrFail,
} from "./store.ts";
import { exists } from "../paths.ts";

/** An accepted observation. */
export interface HistoryEntry {
  /** When it was made, as in a stored baseline's name. */
  stamp: string;
  /** Whether a person accepted it, and not a passing run. */
  approved: boolean;
}

/** A failing run's observation, which waits for a person. */
export interface HeldObservation {
  history: History;
  observation: Baseline;
}

/** So many observations are kept, so that a run's time does not grow with their number. */
const MAX_ENTRIES = 42;
/** The newest are never thinned out. */
const RECENT_ENTRIES = 14;
/** If they all lie within this time, they are thinned out, so that they still span some weeks. */
const SPAN_MS = 35 * 86_400_000;

const ENTRY = /^(\d{8}T\d{6}\.\d+)(\.approved)?\.json$/;
const HELD = "held.json";
/** The adopted baseline in a history may be another database's, or GraphCheck's with no address. */
const DATABASE = "database.json";

function historiesFolder(artifactsDir: string): string {
  return join(baselinesFolder(artifactsDir), "history");
}

function namesIn(folder: string): string[] {
  return exists(folder) ? [...Deno.readDirSync(folder)].map(({ name }) => name) : [];
}

/** Every history that is stored. */
export function storedHistories(artifactsDir: string): History[] {
  const root = historiesFolder(artifactsDir);
  return namesIn(root).flatMap((name) => {
    const path = join(root, name, DATABASE);
    const database = exists(path) && databaseOfFile(readBaselineJson(path));
    return database ? new History(join(root, name), database) : [];
  });
}

/** What each check that is failing last observed. */
export function heldObservations(artifactsDir: string): HeldObservation[] {
  return storedHistories(artifactsDir).flatMap((history) => {
    const observation = history.held();
    return observation ? { history, observation } : [];
  });
}

/** One check's observations of one database. */
export class History {
  constructor(private readonly folder: string, readonly database: DatabaseRef) {}

  /** `check` is whatever tells the check from others. */
  static of(artifactsDir: string, database: DatabaseRef, check: unknown[]): History {
    const name = digestOf(database.host, database.port, database.database, ...check);
    return new History(join(historiesFolder(artifactsDir), name), database);
  }

  /** The accepted observations, oldest first. None is read. */
  entries(): HistoryEntry[] {
    return namesIn(this.folder).sort().flatMap((name) => {
      const [, stamp, approved] = ENTRY.exec(name) ?? [];
      return stamp ? { stamp, approved: approved !== undefined } : [];
    });
  }

  /** An accepted observation, unless another process has removed it. */
  read(entry: HistoryEntry): Baseline | undefined {
    return readIfPresent(this.#pathOf(entry));
  }

  /** Adds what a passing run observed. The same again is not added, since it would teach nothing. */
  learn(observed: BaselineFile, last: Baseline): void {
    if (!isDeepStrictEqual(contentOf(observed), contentOf(last))) this.#add(observed, false);
    removeIfPresent(join(this.folder, HELD));
  }

  /** Adds an observation that a person stands behind. */
  adopt(baseline: Baseline): void {
    this.#add(baseline, true);
  }

  /** Keeps what a failing run observed, for a person to accept. */
  holdBack(observed: BaselineFile): void {
    this.#write(join(this.folder, HELD), observed);
  }

  /** What the last run observed, if it failed. */
  held(): Baseline | undefined {
    return readIfPresent(join(this.folder, HELD));
  }

  /** Ends a failure, with what {@linkcode held} gave or with a later baseline. */
  accept(baseline: Baseline): void {
    this.adopt(baseline);
    removeIfPresent(join(this.folder, HELD));
  }

  /** Forgets all that was observed after a baseline, and any observation that was held back. */
  rewindTo(baseline: Baseline): void {
    const stamp = stampOfBaseline(baseline);
    for (const entry of this.entries()) {
      if (entry.stamp > stamp) removeIfPresent(this.#pathOf(entry));
    }
    removeIfPresent(join(this.folder, HELD));
  }

  #add(observation: BaselineFile, approved: boolean): void {
    this.#write(this.#pathOf({ stamp: stampOfBaseline(observation), approved }), observation);
    const entries = this.entries();
    while (entries.length > MAX_ENTRIES) {
      const [spare] = entries.splice(indexOfSpare(entries), 1);
      removeIfPresent(this.#pathOf(spare));
    }
  }

  #write(path: string, observation: BaselineFile): void {
    const owner = join(this.folder, DATABASE);
    if (!exists(owner)) writeOrFail(owner, JSON.stringify({ database: this.database }));
    writeBaseline(path, observation);
  }

  #pathOf({ stamp, approved }: HistoryEntry): string {
    return join(this.folder, `${stamp}${approved ? ".approved" : ""}.json`);
  }
}

// Frequent runs on a live graph would otherwise push out yesterday's load within hours. So the
// entry that leaves the shortest gap goes, until the oldest is old enough to go itself.
function indexOfSpare(entries: HistoryEntry[]): number {
  const times = entries.map(({ stamp }) => Temporal.Instant.from(`${stamp}Z`).epochMilliseconds);
  if (times.at(-1)! - times[0] > SPAN_MS) return 0;
  let spare = 0;
  let shortest = Infinity;
  for (let at = 1; at < entries.length - RECENT_ENTRIES; at++) {
    const gap = times[at + 1] - times[at - 1];
    if (entries[at].approved || gap >= shortest) continue;
    spare = at;
    shortest = gap;
  }
  return spare;
}

/** What was measured, without when and by what. */
function contentOf(observation: BaselineFile): unknown[] {
  const { nodes, labels, relationship_types, patterns, degrees, links, samples } = observation;
  const { constraints, indexes } = observation;
  const parts = [nodes, labels, relationship_types, patterns, degrees, links, samples];
  return JSON.parse(JSON.stringify([...parts, constraints, indexes]));
}

function readIfPresent(path: string): Baseline | undefined {
  let json: Record<string, unknown>;
  try {
    json = readBaselineJson(path);
  } catch (error) {
    if (exists(path)) throw error;
    return undefined;
  }
  return parseBaseline(json, path);
}

function removeIfPresent(path: string): void {
  try {
    Deno.removeSync(path);
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw error;
  }
}
