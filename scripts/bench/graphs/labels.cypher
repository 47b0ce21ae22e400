// $n nodes, a hundred to each of the labels Kind0, Kind1 and so on.
UNWIND range(0, $n - 1) AS i
CALL (i) {
  CREATE (:$('Kind' + toString(i / 100)) {
    id: i, name: 'Thing ' + toString(i), code: 'T' + toString(i),
    state: CASE WHEN i % 1000 = 0 THEN 'lost' ELSE ['on-hand', 'sold'][i % 2] END
  })
} IN TRANSACTIONS OF 20000 ROWS;
