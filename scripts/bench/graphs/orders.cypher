// $n orders with one property of each common type, as loaded from a SQL table.
UNWIND range(1, $n) AS i
CALL (i) {
  CREATE (:Order {
    id: i, number: 'O-' + toString(i), total: (i % 100000) / 100.0,
    status: ['new', 'paid', 'shipped'][i % 3],
    placed_at: datetime('2025-01-01T00:00:00Z') + duration({seconds: i * 17})
  })
} IN TRANSACTIONS OF 20000 ROWS;
