competency:
  - id: loans-have-books
    question: Is every loan for a book that the library has?
    query: SELECT id, isbn FROM loans WHERE isbn NOT IN (SELECT isbn FROM books)
    expect: { empty: true }

  - id: loans-are-short
    question: Is every loan within the longest period?
    query: SELECT id, days FROM loans WHERE days > $longest
    params: { longest: 28 }
    expect: { empty: true }

  - id: books-arrived
    question: Did every book in the supplier's file arrive unchanged?
    query: SELECT isbn, title, price, copies FROM books
    expect:
      same_as: { file: data/books.csv, key: [isbn] }
