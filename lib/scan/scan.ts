import type { DatabaseIdentity } from "../results/results.ts";
import type { Finding } from "./findings.ts";

/** What a scan found. */
export interface Scan {
  database: DatabaseIdentity;
  nodes: number;
  relationships: number;
  /** Worst first. */
  findings: Finding[];
  /** How many doubtful findings were left out. */
  doubtful?: number;
  draft?: { path: string; checks: number; morePaths?: string[] };
}
