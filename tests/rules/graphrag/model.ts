/** A `with` map that holds a whole model, and any further keys. */
export function model(more = ""): string {
  return `{ document_label: Doc, chunk_label: Chunk, entity_label: Entity, document_chunk_rel: HAS,
    chunk_entity_rel: NAMES, embedding_property: v, ${more} }`;
}

/** A failure's findings, with each element id replaced by the `id` property of its offender. */
// deno-lint-ignore no-explicit-any
export function findingsOf({ measured }: any): unknown[] {
  // deno-lint-ignore no-explicit-any
  const ids = new Map(measured.offenders.map(({ id, key }: any) => [id, key.id]));
  const findings = JSON.parse(JSON.stringify(measured.findings), (_, it) => ids.get(it) ?? it);
  return findings.sort((a: { node_id: number }, b: { node_id: number }) => a.node_id - b.node_id);
}
