// Documents, their chunks and the entities that they mention, as a language model would extract them.
// $n nodes with several labels each, embeddings, very uneven degrees, and no constraint or index.
CREATE INDEX loading FOR (e:Entity) ON (e.rank);
CALL db.awaitIndexes();
UNWIND range(0, $n / 2 - 1) AS i
CALL (i) {
  CREATE (e:Entity:Embedded {
    rank: i, uid: 'ent-' + toString(CASE WHEN i % 60013 = 7 THEN i - 1 ELSE i END),
    name: CASE WHEN i % 4001 = 11 THEN null ELSE 'Entity ' + toString(i) END,
    embedding: [d IN range(1, 64) | sin(i + d)],
    description: CASE WHEN i % 8 = 0 THEN 'What is known of entity ' + toString(i) END,
    confidence: CASE WHEN i % 5003 = 13 THEN 'high' ELSE (i % 100) / 100.0 END,
    origin: ['model', 'model', 'import', 'editor'][i % 4]
  })
  SET e:$(['Person', 'Organisation', 'Place'][i % 3])
  FOREACH (_ IN CASE WHEN i % 9001 = 17 THEN [1] ELSE [] END | SET e:Person:Place)
} IN TRANSACTIONS OF 10000 ROWS;
UNWIND range(0, $n / 10 - 1) AS i
CALL (i) {
  WITH i, datetime('2024-01-01T00:00:00Z') + duration({minutes: i * 7}) AS fetched
  CREATE (d:Resource:Document {
    uid: 'doc-' + toString(i), title: 'Document ' + toString(i), pages: 1 + i % 40,
    url: CASE WHEN i % 997 = 3 THEN 'file 12' ELSE 'https://example.com/d/' + toString(i) END,
    language: CASE WHEN i % 1499 = 5 THEN 'EN' ELSE ['en', 'en', 'de', 'ja'][i % 4] END,
    fetched_at: fetched,
    indexed_at: fetched + duration({minutes: CASE WHEN i % 2003 = 9 THEN -90 ELSE 5 END})
  })
  WITH i, d UNWIND range(0, [0, 0, 1, 2, 12][i % 5]) AS position
  WITH d, position, i * 13 + position AS j
  CREATE (c:Resource:Chunk:Embedded {
    uid: 'chunk-' + toString(j), position: position,
    text: reduce(text = 'Passage ' + toString(j), w IN range(1, 12) | text + ' and some more words'),
    embedding: [k IN range(1, 256) | cos(j + k)],
    tokens: CASE WHEN j % 7001 = 26 THEN 200.0 ELSE 100 + j % 300 END
  })
  FOREACH (_ IN CASE WHEN j % 11003 = 39 THEN [] ELSE [1] END | CREATE (c)-[:PART_OF]->(d))
  WITH c, j UNWIND range(1, 1 + j % 7) AS m
  // The fourth power sends most mentions to a few entities and leaves many with none.
  MATCH (e:Entity {rank: toInteger($n / 2 * ((j * 7919 + m * 104729) % 1000003 / 1000003.0) ^ 4)})
  FOREACH (_ IN CASE WHEN j % 20011 = 52 THEN [] ELSE [1] END | CREATE (c)-[:MENTIONS]->(e))
  FOREACH (_ IN CASE WHEN j % 20011 = 52 THEN [1] ELSE [] END | CREATE (e)-[:MENTIONS]->(c))
} IN TRANSACTIONS OF 1000 ROWS;
DROP INDEX loading;
