// The GraphRAG pack's model with a few planted defects: $n chunks with 384-float embeddings, a
// document for every ten, and $n entities with the names of people, firms and places.
CREATE INDEX loading FOR (e:__Entity__) ON (e.rank);
CALL db.awaitIndexes();
WITH split('an ber car dan el fer gar han is jo kel lin mar nor ol pet qui ros san tor ul ver wil ' +
  'xi ya zen ash bro chi del eva fin gra hol ing ton son ley man ric sta the ova ski berg ez', ' ') AS parts
UNWIND range(0, $n - 1) AS i
CALL (i, parts) {
  WITH i, parts, CASE WHEN i % 50 = 1 THEN i - 1 ELSE i END AS j
  WITH i, j, [k IN range(1, 5) | parts[toInteger(abs(sin(j * 5 + k)) * 1e7) % size(parts)]] AS s
  WITH i, j, s[0] + s[1] AS first, s[2] + s[3] + s[4] AS last
  WITH i, [
    first + ' ' + last, first + ' ' + last, 'University of ' + first + last,
    last + ' ' + first + ' International Holdings Ltd', 'Port ' + last + first
  ][j / 2 % 5] AS name
  CREATE (:__Entity__ {
    rank: i, name: CASE i % 100 WHEN 1 THEN toUpper(name) + '.' WHEN 51 THEN name + 's' ELSE name END
  })
} IN TRANSACTIONS OF 20000 ROWS;
UNWIND range(0, $n / 10 - 1) AS i
CALL (i) {
  CREATE (d:Document {id: 'doc-' + toString(i)})
  WITH i, d UNWIND range(i * 10, i * 10 + 9) AS j
  CREATE (c:Chunk {
    id: 'chunk-' + toString(j), text: 'Passage ' + toString(j),
    embedding: CASE j % 20011
      WHEN 1 THEN null
      WHEN 2 THEN [k IN range(1, 384) | 0.0]
      WHEN 3 THEN [k IN range(1, 384) | CASE k WHEN 200 THEN 0.0 / 0.0 ELSE 0.5 END]
      WHEN 4 THEN [k IN range(1, 256) | cos(j + k)]
      ELSE [k IN range(1, 384) | cos(j + k)] END
  })
  FOREACH (_ IN CASE WHEN j % 11003 = 39 THEN [] ELSE [1] END | CREATE (d)-[:PART_OF]->(c))
  WITH c, j UNWIND [j, (j * 7919 + 1) % $n] AS rank
  MATCH (e:__Entity__ {rank: rank}) WHERE rank % 9001 <> 17
  CREATE (c)-[:HAS_ENTITY]->(e)
} IN TRANSACTIONS OF 200 ROWS;
MATCH (a:__Entity__)
CALL (a) {
  MATCH (b:__Entity__ {rank: (a.rank * 31 + 7) % $n})
  CREATE (a)-[:$(CASE a.rank WHEN 5 THEN 'ONCE_MET' ELSE ['KNOWS', 'OWNS', 'NEAR'][a.rank % 3] END)]->(b)
} IN TRANSACTIONS OF 20000 ROWS;
DROP INDEX loading;
