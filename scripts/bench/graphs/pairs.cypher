// $n unindexed nodes in which every code occurs twice.
UNWIND range(0, $n - 1) AS i
CALL (i) {
  CREATE (:Item {position: i, code: 'code-' + toString(i % ($n / 2))})
} IN TRANSACTIONS OF 20000 ROWS;
