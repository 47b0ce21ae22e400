# deno-fmt-ignore-file
suite: library
conformance:
  - { id: resource-uid-present, check: completeness, with: { label: Resource, property: uid } }
  - { id: document-title-present, check: completeness, with: { label: Document, property: title } }
  - { id: chunk-text-present, check: completeness, with: { label: Chunk, property: text } }
  - { id: embedding-present, check: completeness, with: { label: Embedded, property: embedding } }
  - { id: entity-name-present, check: completeness, with: { label: Entity, property: name } }
  - { id: entity-described, check: completeness, with: { label: Entity, property: description } }
  - { id: person-name-present, check: completeness, with: { label: Person, property: name, threshold: 0.99 } }
  - { id: document-pages-type, check: property_type, with: { label: Document, property: pages, type: integer } }
  - { id: document-fetched-type, check: property_type, with: { label: Document, property: fetched_at, type: datetime } }
  - { id: chunk-position-type, check: property_type, with: { label: Chunk, property: position, type: integer } }
  - { id: chunk-tokens-type, check: property_type, with: { label: Chunk, property: tokens, type: integer } }
  - { id: entity-name-type, check: property_type, with: { label: Entity, property: name, type: string } }
  - { id: entity-confidence-type, check: property_type, with: { label: Entity, property: confidence, type: float } }
  - { id: document-url-format, check: property_format, with: { label: Document, property: url, regex: "https://[^ ]+" } }
  - { id: resource-uid-format, check: property_format, with: { label: Resource, property: uid, regex: "(doc|chunk)-[0-9]+" } }
  - { id: entity-uid-format, check: property_format, with: { label: Entity, property: uid, regex: "ent-[0-9]+" } }
  - { id: document-language-known, check: value_in_set, with: { label: Document, property: language, values: [ en, de, ja ] } }
  - { id: entity-origin-known, check: value_in_set, with: { label: Entity, property: origin, values: [ model, import, editor ] } }
  # Both hold: GraphCheck runs out of time on a repeat among this many unindexed nodes.
  - { id: resource-uid-unique, check: uniqueness, with: { label: Resource, property: uid } }
  - { id: entity-rank-unique, check: uniqueness, with: { label: Entity, property: rank } }
  - { id: indexed-after-fetching, check: temporal_sanity, with: { label: Document, start_property: fetched_at, end_property: indexed_at } }
  - { id: chunk-in-one-document, check: cardinality, with: { from_label: Chunk, rel_type: PART_OF, to_label: Document } }
  - { id: documents-have-chunks, check: no_orphans, with: { label: Document, rel_type: PART_OF, direction: in } }
  - { id: entities-are-mentioned, check: no_orphans, with: { label: Entity, rel_type: MENTIONS, to_label: Chunk, direction: in } }
  - { id: no-giant-documents, check: hub_outlier, with: { label: Document } }
  - { id: part-of-direction, check: rel_direction, with: { from_label: Chunk, rel_type: PART_OF, to_label: Document } }
  - { id: mentions-direction, check: rel_direction, with: { from_label: Chunk, rel_type: MENTIONS, to_label: Entity } }
  - { id: person-is-not-place, check: label_cooccurrence, with: { label_a: Person, label_b: Place } }
competency:
  - id: chunks-of-a-document
    question: Which chunks make up a document?
    query: "MATCH (c:Chunk)-[:PART_OF]->(:Document {uid: $uid}) RETURN c.position AS position"
    params: { uid: doc-8 }
    expect: { equals: [ 0, 1, 2 ] }
