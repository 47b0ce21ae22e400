import assert from "node:assert/strict";
import { marked } from "marked";
import { inert, inertOffender } from "../../lib/watch/alerts/chat_text.ts";
import { post } from "../../lib/watch/post.ts";
import { runSuites } from "../../mod.ts";
import { scratchProject } from "../support/cli.ts";
import { scratchNeo4j } from "../support/neo4j.ts";
import { receiver, settings } from "../support/watch.ts";

Deno.test("a delivery has a time limit, follows no redirect, and never quotes its address", async () => {
  const hook = receiver();
  hook.answer = "nothing";
  assert.deepEqual(await post({ url: hook.url, attemptMs: 50 }), {
    why: "it did not answer in 50ms",
  });
  hook.answer = 307;
  assert.equal((await post({ url: hook.url })).status, 307);
  assert.ok(hook.requests.every(({ path }) => path !== "/elsewhere"));
  await hook[Symbol.asyncDispose]();
  assert.deepEqual(await post({ url: hook.url }), { why: "it could not be reached" });
});

const STORED = [
  "<!channel> <@U123> <https://example.com|click>",
  "@here ~town-square #general",
  "[click](https://example.com) ![x](//example.com) [a][b]",
  "https://example.com www.example.com ann@example.com mailto:ann",
  '<a href="x">y</a> <at>Ann</at> &lt;!here&gt; &#64;all',
  "```\n# Heading",
];

Deno.test("stored text reads the same in a chat, and neither mentions anyone nor links", () => {
  for (const text of [...STORED.map(inert), ...STORED.map((it) => inertOffender(`k: "${it}"`))]) {
    assert.doesNotMatch(text, /[<>`\n]|[@~#]\w|:\/\/|\w\.[a-z]/);
    assert.doesNotMatch(marked.parseInline(text), /</);
  }
  assert.equal(inert('total: -1.5, name: "a_b"'), 'total: -1.5, name: "a_b"');
  assert.equal(inert(STORED[1]).replaceAll("\u200b", ""), STORED[1]);
});

Deno.test("a key that is copied from a message finds its node", async () => {
  await using db = await scratchNeo4j();
  const keys = ["https://example.com/a.pdf#top", "urn:isbn:1", "@ann", "a`b", "C:\n"];
  await db.run("UNWIND $keys AS key CREATE (:Page {key: key})", { keys });
  for (const key of keys) {
    const rows = await db.run(
      `MATCH (p:Page {${inertOffender(`key: "${key}"`)}}) RETURN p.key AS key`,
    );
    assert.deepEqual(rows, [{ key }]);
  }
  const plain = "element id: 4:0a1b-c2df:12, at: 2031-01-01T10:00:00+01:00";
  assert.equal(inertOffender(plain), plain);
  assert.equal(inertOffender('id: 1, value: "x@x"'), 'id: 1, value: "x@\u200bx"');
});

Deno.test("a check's name that is copied from a message finds the check", async () => {
  await using project = await scratchProject({
    "profiles.yml": "default: a\nprofiles: { a: { uri: 'sqlite:a.db' } }",
    "a.db": "",
    "checks/a.yml":
      "competency: [{ id: b.c, question: q, query: select 1, expect: { empty: true } }]",
  });
  assert.notEqual(inert("a/b.c"), "a/b.c");
  const { checks } = await runSuites({ cwd: project.root, checks: [inert("a/b.c")] });
  assert.deepEqual(checks.map(({ id }) => id), ["b.c"]);
});

Deno.test("a message about many checks stays short, with its stored text made inert", async () => {
  await using hook = receiver();
  const check = (_, at: number) =>
    `  - { id: c${at}, question: q, query: "select '<!channel> @here' as t", expect: { empty: true } }`;
  await using project = await scratchProject({
    "graphcheck.yml": settings(`notify: [{ url: "${hook.url}" }]`),
    "profiles.yml": "default: a\nprofiles: { a: { uri: 'sqlite:a.db' } }",
    "a.db": "",
    "checks/a.yml": `competency:\n${Array.from({ length: 100 }, check).join("\n")}`,
  });
  await runSuites({ cwd: project.root, notify: true });
  assert.ok(hook.accepted[0].length < 16_000);
  const [{ text, total }, ...others] = hook.take();
  assert.deepEqual([total, others], [100, []]);
  assert.match(text, /100 failing[^]*- t: "&lt;!channel&gt; \\u0040here"[^]*… and \d+ more$/);
});
