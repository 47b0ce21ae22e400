import assert from "node:assert/strict";
import { type Launcher, scratchProject } from "../support/cli.ts";
import { scratchNeo4j } from "../support/neo4j.ts";

/** Three books, two of which lack a title. */
export const BOOKS =
  "CREATE (:Book {isbn: '1', title: 'Emma'}), (:Book {isbn: '2'}), (:Book {isbn: '3'})";

/** A suite that finds those two. */
export const FILES = {
  "checks/books.yml": `conformance:
  - { id: titled, check: completeness, with: { label: Book, property: title } }
`,
};

/** An installed graphcheck runs that suite on a real server. */
export async function assertChecksGraph(launcher: Launcher): Promise<void> {
  await using db = await scratchNeo4j(BOOKS);
  await using project = await scratchProject(FILES, db, launcher);
  const { code, stdout, stderr } = await project.cli("run");
  assert.deepEqual([code, stderr], [1, ""], stdout + stderr);
  const [check] = (await project.results()).checks;
  assert.deepEqual([check.id, check.verdict, check.evidence.total_count], ["titled", "fail", 2]);
}
