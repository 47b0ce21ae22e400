import { stringify } from "yaml";
import type { Files } from "../project.ts";
import type { Graph } from "./graph.ts";

/** One line of the benchmark. */
export interface Row {
  /** Selects the row on the command line. */
  name: string;
  graph: Graph;
  /** The project's files, for a graph of this many nodes. */
  files(nodes: number): Files;
  /** The command to time. Default: `run`, whose results are checked. Others must exit with 0. */
  args?: string[];
  /** Commands to run once beforehand, untimed. */
  setup?: string[][];
  /** A line for stdin. The clock then stops at the first line on stdout, which must be a result. */
  request?: string;
  /** Times GraphCheck too, and is how many times faster we mean to be. */
  goal?: number;
  /** Its rules sample, or count otherwise in GraphCheck, so only the verdicts must agree. */
  verdictsOnly?: boolean;
  /** The number of offenders that a run must count, over all its checks. */
  offenders?(nodes: number): number;
  /** The untimed rounds, and the least time that they take, if the server needs fewer than usual. */
  warmUp?: { rounds: number; ms: number };
  /** Too slow to run unless it is named. */
  onRequest?: boolean;
}

/** A project whose one suite is a file in suites/. */
export function suiteFile(name: string): Files {
  return { [`checks/${name}`]: Deno.readTextFileSync(new URL(`suites/${name}`, import.meta.url)) };
}

/** A project whose one suite is this value. */
export function suiteOf(suite: Record<string, unknown>): Files {
  return { "checks/bench.yml": stringify(suite, { aliasDuplicateObjects: false }) };
}
