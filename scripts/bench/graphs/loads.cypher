// Daily loads of 3,000 nodes each, $n in all: 1,000 customers with two orders each. The last load, of
// 2030-01-31, is the same whatever $n is, and is the only one whose orders have a `channel`.
UNWIND range($n / 3 - 1, 0, -1) AS i
CALL (i) {
  WITH i, date('2030-01-31') - duration({days: i / 1000}) AS day
  CREATE (c:Customer {
    id: i, loaded_on: day, name: CASE WHEN i % 250 <> 7 THEN 'Customer ' + toString(i) END
  })
  WITH i, day, c UNWIND [2 * i, 2 * i + 1] AS j
  CREATE (o:Order {
    number: 'O' + toString(CASE WHEN j % 500 = 11 THEN j - 1 ELSE j END), loaded_on: day,
    customer_id: CASE WHEN j % 1000 = 5 THEN -1 - j ELSE i END,
    total: CASE WHEN j % 400 = 3 THEN 'free' ELSE 1.5 + j % 90 END,
    status: CASE WHEN j % 20 = 9 THEN 'PAID' ELSE ['new', 'paid', 'shipped'][j % 3] END,
    channel: CASE WHEN i < 1000 THEN 'web' END
  })
  WITH j, c, o, {loaded_on: day, share: 1 + j % 3} AS placing
  FOREACH (_ IN CASE WHEN j % 1000 = 13 THEN [] ELSE [1] END | CREATE (c)-[r:PLACED]->(o) SET r = placing)
  FOREACH (_ IN CASE WHEN j % 1000 = 13 THEN [1] ELSE [] END | CREATE (o)-[r:PLACED]->(c) SET r = placing)
} IN TRANSACTIONS OF 5000 ROWS;
CREATE CONSTRAINT FOR (c:Customer) REQUIRE c.id IS UNIQUE;
CREATE INDEX FOR (c:Customer) ON (c.loaded_on);
CREATE INDEX FOR (o:Order) ON (o.loaded_on);
CREATE INDEX FOR ()-[r:PLACED]-() ON (r.loaded_on);
CALL db.awaitIndexes(3600);
