import type { DatabaseIdentity } from "../results/results.ts";
import type { DraftedSuite } from "./draft/draft.ts";
import type { Finding } from "./findings.ts";

/** What a scan found. */
export interface Scan {
  database: DatabaseIdentity;
  nodes: number;
  relationships: number;
  /** The GraphRAG layout that the graph has, if any. */
  layout?: string;
  /** Worst first. */
  findings: Finding[];
  /** How many doubtful findings were left out. */
  doubtful: number;
  /** How many findings were left out because an approved check covers or waives them. */
  covered: number;
  /** If a draft was asked for: one, none if nothing is new, or several for a very large graph. */
  drafts?: DraftedSuite[];
  /** If it was asked to write, what it stored. */
  written?: Written;
}

/** The files that `scan --write` stored. */
export interface Written {
  /** The file of each draft. */
  paths: string[];
  /** How many sure defects no drafted check fails on. A guard tolerates its lapse. */
  unchecked: number;
  /** The first baseline, if there was none for this database. */
  baseline?: string;
  /** What keeps a run from finding the draft: there is no project, or it lies outside this folder. */
  misplaced?: { checksDir?: string };
}
