// A small online bookshop. The last statements plant the defects that checks/ must find.
CREATE CONSTRAINT book_isbn FOR (b:Book) REQUIRE b.isbn IS UNIQUE;
CREATE CONSTRAINT customer_number FOR (c:Customer) REQUIRE c.number IS UNIQUE;

UNWIND [
  ['Jane Austen', ['Emma', 'Persuasion', 'Pride and Prejudice']],
  ['Mary Shelley', ['Frankenstein', 'The Last Man']],
  ['Charles Dickens', ['Bleak House', 'Great Expectations', 'Hard Times']],
  ['George Eliot', ['Middlemarch', 'Silas Marner']],
  ['Jules Verne', ['Around the World in Eighty Days', 'The Mysterious Island']],
  ['Leo Tolstoy', ['Anna Karenina', 'War and Peace']],
  ['Virginia Woolf', ['Mrs Dalloway', 'Orlando', 'To the Lighthouse']],
  ['Franz Kafka', ['The Castle', 'The Trial', 'The Metamorphosis']]
] AS row
CREATE (a:Author {name: row[0]})
WITH a, row UNWIND row[1] AS title
WITH collect([a, title]) AS books UNWIND range(0, size(books) - 1) AS i
WITH i, books[i][0] AS a, books[i][1] AS title
CREATE (a)-[:WROTE]->(:Book {
  isbn: '978-1-' + toString(40100 + i * 37) + '-' + toString(100 + i) + '-' + toString(i % 10),
  title: title, price: 7.5 + i % 9, format: ['paperback', 'hardback', 'ebook'][i % 3]
});

UNWIND range(1, 60) AS i
WITH i,
  ['Ada', 'Bruno', 'Chloe', 'Dmitri', 'Elif', 'Farid', 'Greta', 'Hugo', 'Ines', 'Jonas'][i % 10] AS given,
  ['Berg', 'Costa', 'Dubois', 'Novak', 'Okafor', 'Weber'][(i - 1) / 10] AS family
CREATE (:Customer {
  number: 'C-' + toString(100 + i), name: given + ' ' + family,
  email: toLower(given + '.' + family) + '@example.com',
  country: ['DE', 'FR', 'NO', 'PT', 'SE'][i % 5]
});

MATCH (b:Book) WITH b ORDER BY b.isbn WITH collect(b) AS books
UNWIND range(1, 240) AS i
MATCH (c:Customer {number: 'C-' + toString(101 + i * 7 % 58)})
WITH i, c, books[i * 3 % 20] AS b, datetime() - duration({hours: (241 - i) * 5 + 30}) AS placed,
  CASE WHEN i > 230 THEN 'new' WHEN i % 20 = 0 THEN 'cancelled' ELSE 'shipped' END AS status
CREATE (c)-[:PLACED]->(:Order {
  number: 'O-' + toString(1000 + i), status: status, placed_at: placed,
  shipped_at: CASE status WHEN 'shipped' THEN placed + duration({hours: 26}) END
})-[:CONTAINS {quantity: 1 + i % 3}]->(b);

// A spreadsheet import stored two prices as text.
MATCH (b:Book) WHERE b.title IN ['Orlando', 'Hard Times'] SET b.price = toString(b.price);

// A script linked a book to its author the wrong way round.
MATCH (a:Author)-[r:WROTE]->(b:Book {title: 'The Trial'}) DELETE r CREATE (b)-[:WROTE]->(a);

// Deleting a customer left an order behind.
MATCH (:Customer)-[r:PLACED]->(:Order {number: 'O-1077'}) DELETE r;

// Three shipped orders lack their date. The suite waives the first.
MATCH (o:Order) WHERE o.number IN ['O-1017', 'O-1141', 'O-1203'] REMOVE o.shipped_at;

// One customer signed up twice.
MATCH (c:Customer {number: 'C-112'})
CREATE (:Customer {number: 'C-161', name: c.name, email: c.email, country: c.country});

// One customer gave no country, which is within the suite's tolerance.
MATCH (c:Customer {number: 'C-133'}) REMOVE c.country;
