-- The source of library.db: sqlite3 library.db < library.sql
-- It is a faulty load of data/books.csv. One book was lost, and one price lost its cents.
PRAGMA page_size = 512;

CREATE TABLE books (isbn TEXT PRIMARY KEY, title TEXT NOT NULL, price REAL, copies INTEGER);
INSERT INTO books VALUES
  ('978-0-00-000001-9', 'Moby-Dick', 12.5, 2),
  ('978-0-00-000002-6', 'Walden; or, Life in the Woods', 8, 1),
  ('978-0-00-000003-3', 'Middlemarch', 14, 3);

CREATE TABLE loans (id INTEGER PRIMARY KEY, isbn TEXT NOT NULL, days INTEGER NOT NULL);
INSERT INTO loans VALUES
  (1, '978-0-00-000001-9', 14),
  (2, '978-0-00-000003-3', 21),
  (3, '978-0-00-000003-3', 7);
