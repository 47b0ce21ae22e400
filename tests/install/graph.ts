import assert from "node:assert/strict";
import { type Launcher, outcomeOf, scratchProject } from "../support/cli.ts";
import { scratchNeo4j } from "../support/neo4j.ts";
import { receiver, settings, until } from "../support/watch.ts";

/** Three books, two of which lack a title. */
export const BOOKS =
  "CREATE (:Book {isbn: '1', title: 'Emma'}), (:Book {isbn: '2'}), (:Book {isbn: '3'})";

/** A model that finds those two. */
export const FILES = {
  "checks/books.yml": "model: { nodes: { Book: { properties: { title: any } } } }",
};

/** An installed graphcheck runs that model on a real server, and a watch tells of the failure. */
export async function assertChecksGraph(launcher: Launcher): Promise<void> {
  await using db = await scratchNeo4j(BOOKS);
  await using hook = receiver();
  const files = { ...FILES, "graphcheck.yml": settings(`notify: [{ url: "${hook.url}" }]`) };
  await using project = await scratchProject(files, db, launcher);
  const { code, stdout, stderr } = await project.cli("run");
  assert.deepEqual([code, stderr], [1, ""], stdout + stderr);
  const [{ id, verdict, evidence }] = (await project.results()).checks;
  assert.deepEqual([id, verdict, evidence.total_count], ["Book.title.present", "fail", 2]);

  await using watch = project.spawn("watch", "--addr", "127.0.0.1:0");
  await until(() => hook.accepted.length > 0);
  watch.kill("SIGTERM");
  assert.equal((await outcomeOf(watch)).code, 0);
  assert.deepEqual(hook.told(), ["FAIL books/Book.title.present"]);
}
