// $n nodes in 300 labels, joined by 1,000 types: 2,000 (label, type) pairs.
UNWIND range(0, $n - 1) AS i
CALL (i) {
  CREATE (:$('Kind' + toString(i % 300)) {
    id: i, name: 'Thing ' + toString(i), state: ['on-hand', 'sold'][i / 300 % 2]
  })
} IN TRANSACTIONS OF 20000 ROWS;
MATCH (n)
WITH n ORDER BY n.id
WITH collect(n) AS things
UNWIND range(0, 999) AS type
UNWIND range(0, size(things) - 300, 300) AS row
WITH type, things[row + type % 300] AS a, things[row + (type + 1 + type / 300) % 300] AS b
CREATE (a)-[:$('LINK' + toString(type))]->(b);
