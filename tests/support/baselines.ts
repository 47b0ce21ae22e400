import { fileURLToPath } from "node:url";

/** The graph that the baselines in fixtures/ were taken of. */
export const LIBRARY = [
  "CREATE CONSTRAINT book_isbn FOR (b:Book) REQUIRE b.isbn IS UNIQUE",
  "CREATE INDEX author_name FOR (a:Author) ON (a.name, a.born)",
  `CREATE (a:Author {name: 'Ann', born: date('1950-01-02')}), (b:Author {name: 'Bo'}),
    (:Author {name: 'Cy'}), (x:Book {isbn: '1', pages: 10, tags: ['a']}),
    (y:Book {isbn: '2', pages: 20}), (a)-[:WROTE {year: 1990}]->(x), (a)-[:WROTE]->(y),
    (b)-[:WROTE]->(y), (x)-[:CITES]->(y)`,
];

/** A baseline as GraphCheck 0.4.0 wrote it, or as our first release did. Neither may be edited. */
export function fixturePath(version: "1.1" | "2.0"): string {
  return fileURLToPath(new URL(`../fixtures/baselines/${version}.json`, import.meta.url));
}

/** Its text. */
export function fixture(version: "1.1" | "2.0"): string {
  return Deno.readTextFileSync(fixturePath(version));
}
