import { writeProject } from "../../project.ts";
import { connect, type Neo4jAccess } from "../../servers/neo4j_client.ts";
import { scratchFolder } from "../../servers/process.ts";
import { HOUR, setClock } from "./clock.ts";
import { inject } from "./faults.ts";
import type { History, Version } from "./history.ts";
import { Loader } from "./loader.ts";
import {
  accept,
  adoptDraft,
  type Alarm,
  alarmsOf,
  copyOf,
  type Failures,
  restore,
  runCopy,
  runProject,
} from "./project.ts";
import { Random } from "./random.ts";
import type { Snapshot } from "./snapshot.ts";

/** The kind of a bad load that a real history came with. */
const REAL_FAULT = "real";

/** Which bad loads a replay injects. */
export interface ReplayOptions {
  seed: string;
  /** Names in `FAULTS`. */
  faults: string[];
  /** How many bad loads of each kind. */
  rounds: number;
  /** Gives the project its checks and returns their lines. By default, the unedited draft. */
  adopt?: (root: string) => Promise<number>;
}

/** One load, and the alarms that it raised. */
export interface Trial {
  version: string;
  /** Absent for a good load. */
  fault?: { kind: string; description: string };
  alarms: Alarm[];
}

/** What came of one history. The sizes are those of its first version. */
export interface Replay {
  history: string;
  members: number;
  properties: number;
  draftLines: number;
  trials: Trial[];
}

/** A bad load that is to be made from the good load with this number. */
interface Planned {
  kind: string;
  load: number;
  random: Random;
}

/** Erases the database, adopts checks on a history's first version, and runs them on each load. */
export async function replay(
  history: History,
  server: Neo4jAccess,
  options: ReplayOptions,
): Promise<Replay> {
  await using client = connect(server);
  const loader = await Loader.erasing(client);
  using project = scratchFolder("detect");
  const root = project.path;
  await writeProject(root, {}, server);

  const versions = Iterator.from(history.versions());
  const first: Version = versions.next().value!;
  await loader.load(first.snapshot);
  using _start = setClock(first.time);
  const draftLines = await (options.adopt ?? adoptDraft)(root);
  // The defects that the graph came with are no alarm.
  let known = await runProject(root);

  const planned = plan(history, options);
  const trials: Trial[] = [];
  let last = first.snapshot;
  let load = 0;
  using copies = new DisposableStack();
  let beforeBad: { path: string; known: Failures } | undefined;
  for (const { name: version, time, snapshot, isBad } of versions) {
    await loader.load(snapshot);
    using _loaded = setClock(time);
    if (isBad) {
      beforeBad ??= { path: copies.use(copyOf(root)).path, known };
      const failures = await runProject(root);
      const fault = { kind: REAL_FAULT, description: "marked as bad" };
      trials.push({ version, fault, alarms: alarmsOf(known, failures) });
      // An empty graph cannot be accepted, since nothing in it could move.
      if (snapshot.nodes.length > 0) known = await accept(root, failures);
      continue;
    }
    // A person either lives with a real fault, and accepts it, or has the next load put it right.
    if (beforeBad && alarmsOf(beforeBad.known, await runCopy(beforeBad.path)).length === 0) {
      restore(root, beforeBad.path);
      known = beforeBad.known;
    }
    beforeBad = undefined;

    load++;
    using before = copyOf(root);
    const failures = await runProject(root);
    const alarms = alarmsOf(known, failures);
    trials.push({ version, alarms });

    // A bad load comes in place of the good one. But if the good one alarms, any bad one would seem
    // caught. It then comes after the good one has been accepted, and must raise a new alarm.
    const isQuiet = alarms.length === 0;
    const knownBefore = known;
    known = isQuiet ? failures : await accept(root, failures);
    using _injected = setClock(time + HOUR / 2);
    for (const { kind, random } of planned.filter((it) => it.load === load)) {
      const bad = inject(kind, snapshot, random, history.faultsInNewest ? last : undefined);
      if (!bad) continue;
      await loader.load(bad.snapshot);
      const alarms = isQuiet
        ? alarmsOf(knownBefore, await runCopy(before.path))
        : alarmsOf(known, await runCopy(root));
      trials.push({ version, fault: { kind, description: bad.description }, alarms });
    }
    last = snapshot;
  }
  return { history: history.name, ...sizeOf(first.snapshot), draftLines, trials };
}

/** Each bad load has a random stream of its own, so it is the same whichever others are chosen. */
function plan(history: History, { seed, faults, rounds }: ReplayOptions): Planned[] {
  return faults.flatMap((kind) =>
    Array.from({ length: rounds }, (_, round) => {
      const random = new Random(seed, history.name, kind, round);
      return { kind, load: random.integer(1, history.goodLoads), random };
    })
  );
}

function sizeOf({ nodes, relationships }: Snapshot): Pick<Replay, "members" | "properties"> {
  const properties = new Set<string>();
  for (const member of [...nodes, ...relationships]) {
    const owner = "type" in member ? member.type : member.labels.join(":");
    for (const name of Object.keys(member.properties)) properties.add(`${owner}.${name}`);
  }
  return { members: nodes.length + relationships.length, properties: properties.size };
}
