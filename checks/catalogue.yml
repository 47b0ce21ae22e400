# Books and their authors. Each conformance check applies one rule to a label or a type.
suite: catalogue
defaults:
  tags: [catalogue] # Select these checks with: graphcheck run --select tag:catalogue

conformance:
  - id: books-have-a-title
    check: completeness
    with: { label: Book, property: title }

  - id: isbns-are-well-formed
    check: property_format
    with: { label: Book, property: isbn, regex: "97[89](-[0-9]+){4}" }

  - id: prices-are-numbers
    check: property_type
    with: { label: Book, property: price, type: number }
    show: [title] # Names each offender by its title. By default it would be the constrained isbn.

  - id: formats-are-known
    check: value_in_set
    with: { label: Book, property: format, values: [paperback, hardback, ebook] }

  - id: authors-write-books
    check: rel_direction
    with: { from_label: Author, rel_type: WROTE, to_label: Book }

# A competency check asks the graph a question that it must be able to answer.
competency:
  - id: books-by-an-author
    question: Which books did Mary Shelley write?
    query: |
      MATCH (:Author {name: $name})-[:WROTE]->(b:Book)
      RETURN b.title AS title
    params: { name: Mary Shelley }
    expect:
      equals: [Frankenstein, The Last Man]
