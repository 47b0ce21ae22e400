import assert from "node:assert/strict";
import { join } from "node:path";
import { loadCypher } from "../../scripts/servers/neo4j_client.ts";
import { scratchProject } from "../support/cli.ts";
import { scratchNeo4j } from "../support/neo4j.ts";
import { receiver } from "../support/watch.ts";
import { assertHasLines, blocksOf, sessionOf, shell } from "./manual.ts";

const PAGE = "docs/tutorial.md";
const [SCAN, WAIVE, BAD_LOAD] = blocksOf(PAGE, "console").map(sessionOf);
const [, APPROVE, NIGHTLY] = blocksOf(PAGE, "sh");
const [DRAFT] = blocksOf(PAGE, "text");
const [NOTIFY] = blocksOf(PAGE, "yaml");

Deno.test("the tutorial's commands print what it shows, and end in one alert", async () => {
  await using db = await scratchNeo4j();
  await using hook = receiver();
  await using home = await scratchProject();
  await Deno.remove(join(home.root, "graphcheck.yml"));
  Object.assign(home.env, {
    NEO4J_URI: db.uri,
    NEO4J_USERNAME: db.user,
    NEO4J_PASSWORD: db.password,
    SLACK_WEBHOOK: hook.url,
  });
  const load = (name: string) =>
    loadCypher(db, new URL(`../../scripts/demo/${name}.cypher`, import.meta.url));
  const inProject = (script: string) => shell(home, `cd shop-checks\n${script}`);
  const pathOf = (name: string) => join(home.root, "shop-checks", name);

  await load("bookshop");
  assertHasLines((await shell(home, SCAN.typed)).stdout, SCAN.printed);

  assert.equal((await inProject(APPROVE)).code, 1);
  const draft = await Deno.readTextFile(pathOf("checks/shop.yml"));
  assertHasLines(draft, DRAFT);
  const approved = draft.replace("title: string?", "title: string")
    .replace(/^generated: true\n/m, "");
  await Deno.writeTextFile(pathOf("checks/shop.yml"), approved);

  assertHasLines((await inProject(WAIVE.typed)).stdout, WAIVE.printed);

  await load("bad_load");
  assertHasLines((await inProject(BAD_LOAD.typed)).stdout, BAD_LOAD.printed);

  await Deno.writeTextFile(pathOf("graphcheck.yml"), NOTIFY, { append: true });
  const nightly = NIGHTLY.replace("./load-the-graph", "true");
  assert.equal((await shell(home, nightly)).code, 1);
  assert.equal((await shell(home, nightly)).code, 1);
  assert.deepEqual(hook.told(), ["FAIL shop/nothing-moves-oddly"]);
});
