# Customers and their orders, with the ways to narrow a check and to live with known defects.
suite: sales

conformance:
  - id: one-account-per-email
    check: uniqueness
    with: { label: Customer, property: email }
    severity: warn # A warning makes the run exit with 2, where a failure makes it 1.

  - id: customers-have-a-country
    check: completeness
    with: { label: Customer, property: country }
    tolerance: { max_pct: 5 } # Passes while at most 5% of customers lack one.

  - id: order-numbers-are-unique
    check: uniqueness
    with: { label: Order, property: number }

  - id: orders-have-one-customer
    check: cardinality
    with: { from_label: Order, rel_type: PLACED, to_label: Customer, direction: in, exactly: 1 }

  - id: shipped-orders-have-a-date
    check: completeness
    with: { label: Order, property: shipped_at }
    where: n.status = 'shipped' # Cypher that narrows the check to some of the nodes.
    waive: # Known offenders, left out of the count.
      - { key: { number: O-1017 }, reason: The carrier lost its record of this parcel }

  - id: orders-ship-after-they-are-placed
    check: temporal_sanity
    with: { label: Order, start_property: placed_at, end_property: shipped_at }

  - id: quantities-are-plausible
    check: value_range
    with: { rel_type: CONTAINS, property: quantity, min: 1, max: 100 }

  - id: orders-keep-arriving
    check: freshness
    with: { label: Order, property: placed_at, max_age: 7d }

competency:
  - id: best-sellers
    question: What are the five best-selling books?
    query: |
      MATCH (:Order {status: 'shipped'})-[line:CONTAINS]->(b:Book)
      RETURN b.title AS title, sum(line.quantity) AS sold
      ORDER BY sold DESC LIMIT 5
    expect:
      rows: { exactly: 5 }
      columns: [title, sold]
      unique: true

  - id: cancelled-orders-stay-here
    question: Was any cancelled order shipped?
    query: |
      MATCH (o:Order {status: 'cancelled'})
      WHERE o.shipped_at IS NOT NULL
      RETURN o
    expect: { empty: true }
