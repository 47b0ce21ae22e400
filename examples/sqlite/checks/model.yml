vars: { longest: 28 }

model:
  tables:
    books:
      key: [isbn]
      count: { min: 1 }
      properties:
        isbn: { type: string, format: '97[89](-\d+){3}-\d' }
        title: { type: string, not_in: ["", N/A] }
        price: { type: number?, min: 0 }
        copies: { type: integer?, min: 1 }
    loans:
      key: [id]
      closed: true
      properties:
        isbn: string
        days: integer
      assert:
        within-the-period: days BETWEEN 1 AND $longest

conformance:
  - id: loans.isbn.reference
    check: reference
    with: { table: loans, property: isbn, to_table: books, to_property: isbn }
