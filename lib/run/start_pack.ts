import { packStarter } from "../project/pack_starter.ts";
import { GRAPHRAG_RULES, missingPart } from "../rules/graphrag/index.ts";
import {
  fitLayout,
  GENERIC_LAYOUT,
  type Layout,
  recogniseLayout,
} from "../rules/graphrag/layouts.ts";
import { GraphcheckError } from "../values/problem.ts";
import { withGraph } from "./graph.ts";
import { openWorkspace, type Place } from "./workspace.ts";

/** The GraphRAG pack's settings for a project. */
export interface PackStart {
  /** The `packs` of graphcheck.yml. */
  text: string;
  layout: string;
  /** Why it is that layout. The last two leave the generic one. */
  basis: "named" | "recognised" | "unrecognised" | "unread";
  /** The checks that do not apply to it. */
  leftOut: string[];
}

/** Fits a named layout to the project's graph, or else recognises the graph's own. */
export async function startPack(place: Place, named?: Layout): Promise<PackStart> {
  let layout = named;
  let basis: PackStart["basis"];
  try {
    layout = await withGraph(
      await openWorkspace(place),
      {},
      (graph) => named ? fitLayout(graph, named) : recogniseLayout(graph),
    );
    basis = layout ? "recognised" : "unrecognised";
  } catch (error) {
    // A project can be made before its database is up.
    if (!(error instanceof GraphcheckError)) throw error;
    basis = "unread";
  }
  const chosen = layout ?? GENERIC_LAYOUT;
  return {
    text: packStarter(chosen),
    layout: chosen.name,
    basis: named ? "named" : basis,
    leftOut: GRAPHRAG_RULES.filter((it) => missingPart(it, chosen.model)).map(({ name }) => name),
  };
}
