import { type Condition, linked, not, or, present } from "../../graph/conditions/condition.ts";
import type { Model } from "./model.ts";

/**
 * Which nodes with the chunks' label are chunks, if not all are. LlamaIndex gives that label also
 * to a node with no text that stands for each source document.
 */
export function realChunks(
  { chunk_source_rel: rel_type }: Pick<Model, "chunk_source_rel">,
): Condition | undefined {
  if (rel_type == null) return undefined;
  return or(present("text"), not(linked({ direction: "in", rel_type })));
}
