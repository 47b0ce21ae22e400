import assert from "node:assert/strict";
import { History } from "../../../lib/results/baseline/history.ts";
import { scratchProject } from "../../support/cli.ts";
import { observed } from "../../support/observations.ts";
import { identity } from "../../support/results.ts";

/** The observations that are left of 60, made this many days apart. */
async function keptOf(days: number): Promise<number[]> {
  await using project = await scratchProject();
  const history = History.of(project.root, identity, ["check"]);
  const at = (run: number) => observed({ Log: Array(run + 1).fill({}) }, run * days).baseline;
  for (let run = 1; run <= 60; run++) history.learn(at(run), at(run - 1));
  assert.deepEqual(History.of(project.root, { ...identity, port: 1 }, ["check"]).entries(), []);
  return history.entries().map((entry) => history.read(entry)!.nodes - 1);
}

Deno.test("a history keeps the last weeks of daily runs", async () => {
  assert.deepEqual(await keptOf(1), Array.from({ length: 42 }, (_, at) => 19 + at));
});

Deno.test("frequent runs are thinned out, and do not push out the oldest", async () => {
  const kept = await keptOf(1 / 144);
  assert.deepEqual([kept.length, kept[0], kept.at(-14), kept.at(-1)], [42, 1, 47, 60]);
});
