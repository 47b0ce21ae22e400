import { profileGraph } from "../graph/profile/profile.ts";
import { habitsOf } from "../scan/draft/habits.ts";
import { findingsOf } from "../scan/findings.ts";
import type { Scan } from "../scan/scan.ts";
import { observe } from "../scan/observe.ts";
import type { ShowOptions } from "../evidence/show.ts";
import { type GraphAccess, withGraph } from "./graph.ts";
import type { Workspace } from "./workspace.ts";
import { checkDraftPath, writeDraft } from "../scan/write_draft.ts";

/** How to scan. */
export interface ScanOptions extends GraphAccess, ShowOptions {
  /** Drafts a suite into this file, which must not exist. */
  write?: string;
  /** Also gives the doubtful findings. */
  all?: boolean;
}

/** Finds what looks wrong in a graph, with no suite. */
export async function scanGraph(workspace: Workspace, options: ScanOptions): Promise<Scan> {
  const { write, reveal, masked } = options;
  if (write !== undefined) checkDraftPath(write);
  return await withGraph(workspace, options, async (graph, database) => {
    const profile = await profileGraph(graph);
    const { observations, tallies } = await observe(graph, profile);
    const habits = habitsOf(graph.catalog, profile, tallies);
    const sure = observations.filter(({ basis }) => typeof basis === "string" || !basis.doubtful);
    const shown = options.all ? observations : sure;
    return {
      doubtful: observations.length - shown.length,
      database,
      nodes: profile.nodes,
      relationships: profile.relationships,
      findings: await findingsOf(graph, shown, { reveal, masked }),
      draft: write === undefined ? undefined : writeDraft(write, [...sure, ...habits]),
    };
  });
}
