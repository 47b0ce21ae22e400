import { readdirSync } from "node:fs";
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

/** A baseline as GraphCheck 0.4.0 wrote it, or as we wrote each of ours. None may be edited. */
export function fixturePath(version: "1.1" | "2.0" | "2.1"): string {
  return fileURLToPath(new URL(`../fixtures/baselines/${version}.json`, import.meta.url));
}

/** Its text. */
export function fixture(version: "1.1" | "2.0" | "2.1"): string {
  return Deno.readTextFileSync(fixturePath(version));
}

/**
 * The files of a project as our first release left it, on the server with this port: two baselines
 * of {@linkcode LIBRARY}, the first pinned and the second with a third book, and one run.
 */
export function releasedProject(port: string): Record<string, string> {
  const root = fileURLToPath(new URL("../fixtures/projects/0.1.0/", import.meta.url));
  const files = readdirSync(root, { recursive: true, encoding: "utf8" })
    .filter((path) => Deno.statSync(root + path).isFile);
  return Object.fromEntries(files.map((path) => [
    path.replace(/^artifacts/, ".graphcheck"),
    Deno.readTextFileSync(root + path).replace(/(?<="port": ?)\d+/g, port),
  ]));
}
