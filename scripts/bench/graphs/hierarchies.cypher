// A chain of $n nodes, and twenty layers of which each node points to all of the next: about $n
// relationships of either type, and no cycle.
UNWIND range(0, $n - 1, 1000) AS start
CALL (start) {
  UNWIND range(1, 1000) AS i CREATE (s:Step) WITH start, collect(s) AS steps
  WITH start, steps, steps[0] AS first, steps[-1] AS last
  SET first:First, first.at = start, last:Last, last.at = start + 1000
  WITH steps UNWIND range(1, 999) AS i WITH steps[i - 1] AS a, steps[i] AS b
  CREATE (a)-[:NEXT]->(b)
} IN TRANSACTIONS OF 10 ROWS;
MATCH (a:Last), (b:First) WHERE a.at = b.at CREATE (a)-[:NEXT]->(b);
UNWIND range(1, 20) AS layer
UNWIND range(1, toInteger(sqrt($n / 19))) AS i
CREATE (:Task {layer: layer});
UNWIND range(1, 19) AS layer
CALL (layer) {
  MATCH (b:Task {layer: layer + 1}) WITH layer, collect(b) AS next
  MATCH (a:Task {layer: layer}) UNWIND next AS b CREATE (a)-[:BEFORE]->(b)
} IN TRANSACTIONS OF 1 ROW;
