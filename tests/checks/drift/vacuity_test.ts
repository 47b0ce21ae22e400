import assert from "node:assert/strict";
import { evaluate } from "../../../lib/run/evaluate.ts";
import { openWorkspace } from "../../../lib/run/workspace.ts";
import { fixture, LIBRARY } from "../../support/baselines.ts";
import { scratchProject } from "../../support/cli.ts";
import { scratchNeo4j } from "../../support/neo4j.ts";

const book = { label: "Book" };
const ghost = { label: "Ghost" };
const isbn = { label: "Book", property: "isbn" };
const written = { label: "Author", type: "WROTE", direction: "in", quantile: "max" };
const medianCites = { label: "Book", type: "CITES", direction: "out", quantile: "p50" };
const NO_VALUE = /No value of \w+ could break/;

// The metric, target, limits and baseline, and then the verdict or the error's message.
const cases = [
  ["node_count", book, { max_drop_pct: 100 }, "2.0", NO_VALUE],
  ["node_count", book, { min: 0 }, "2.0", NO_VALUE],
  ["node_count", book, { max_drop_pct: 100, max: 9 }, "2.0", "pass"],
  ["node_count", book, { max_drop_pct: 99 }, "2.0", "pass"],
  ["node_count", book, { max_change_pct: 500 }, "2.0", "pass"],
  ["node_count", book, { max_drop_pct: 5 }, "zero", NO_VALUE],
  ["node_count", book, { max_increase_pct: 500 }, "zero", "fail"],
  ["node_count", { label: "Boko" }, { max_delta: 5 }, "zero", /0 Boko nodes.*"Book"/],
  ["node_count", { label: "Boko" }, { max_increase_pct: 5 }, "fifty", /0 Boko nodes/],
  ["node_count", { label: "Boko" }, { max: 0 }, "zero", "pass"],
  ["node_count", { label: "Auhtor" }, { max: 0 }, "zero", /0 Auhtor nodes.*"Author"/],
  ["node_count", ghost, { max_change_pct: 5 }, "zero", /0 Ghost nodes/],
  ["node_count", ghost, { max: 5 }, "zero", "pass"],
  ["relationship_count", { type: "WORTE" }, { max_delta: 1 }, "zero", /0 WORTE rel/],
  ["relationship_count", { type: "CITES" }, { max_increase_pct: 1 }, "2.0", "pass"],
  ["property_coverage", isbn, { max_increase_pct: 1 }, "2.0", NO_VALUE],
  ["property_coverage", isbn, { max: 100 }, "2.0", NO_VALUE],
  ["property_coverage", isbn, { max_delta: 100 }, "2.0", NO_VALUE],
  ["property_coverage", isbn, { min: 100 }, "2.0", "pass"],
  ["property_coverage", { ...book, property: "ibsn" }, { max: 60 }, "fifty", /None of 2.*ibsn/],
  ["property_coverage", { ...book, property: "ibsn" }, { max: 60 }, "2.0", /has no property_cov/],
  ["property_coverage", { ...book, property: "tags" }, { max: 60 }, "2.0", "pass"],
  ["property_coverage", { label: "Author", property: "born" }, { max: 33.331 }, "1.1", "fail"],
  ["degree_distribution", written, { max_delta: 1 }, "2.0", /incoming "WROTE".*occurs is "out"/],
  ["degree_distribution", written, { max: 5 }, "1.1", /incoming "WROTE"/],
  ["degree_distribution", written, { max: 0 }, "2.0", "pass"],
  [
    "degree_distribution",
    { label: "Author", type: "CITES", quantile: "p95" },
    { max: 3 },
    "2.0",
    /CITES/,
  ],
  ["degree_distribution", medianCites, { max_drop_pct: 5 }, "zero", /shows none|No value/],
  ["degree_distribution", { label: "Author", quantile: "p50" }, { max: 3 }, "2.0", "pass"],
  ["schema_inventory", {}, { max_drop_pct: 5 }, "2.0", NO_VALUE],
  ["schema_inventory", {}, { max: 5 }, "2.0", "pass"],
] as const;

const stating = (value: number) =>
  JSON.stringify(Object.fromEntries(cases.map(([metric]) => [metric, value])));

Deno.test("a drift check that could not fail errors, unless allow_empty says it may", async () => {
  await using db = await scratchNeo4j(
    ...LIBRARY,
    "CREATE INDEX ghost FOR (g:Ghost) ON (g.name)",
    "MATCH (b:Book) REMOVE b.tags",
    "MATCH ()-[r:CITES]->() DELETE r",
    "CREATE (:Paper)-[:CITES]->(:Paper)",
  );
  const drift = [false, true].flatMap((allow_empty) =>
    cases.map(([metric, target, tolerance, file], at) => (
      {
        id: `${allow_empty}-${at}`,
        metric,
        target,
        tolerance,
        allow_empty,
        baseline: `b/${file}.json`,
      }
    ))
  );
  await using project = await scratchProject({
    "checks/drift.yml": JSON.stringify({ drift }),
    "b/2.0.json": fixture("2.0"),
    "b/1.1.json": fixture("1.1"),
    "b/zero.json": stating(0),
    "b/fifty.json": stating(50),
  }, db);
  const { results, problems } = await evaluate(await openWorkspace({ cwd: project.root }), {});
  assert.deepEqual(problems, []);
  cases.forEach((row, at) => {
    const { verdict, error } = results.checks[at];
    const outcome = row[4];
    const about = JSON.stringify([row, error]);
    if (typeof outcome === "string") assert.equal(verdict, outcome, about);
    else assert.match(error?.message ?? verdict, outcome, about);
    if (error?.code === "engine.nothing_examined") {
      assert.equal(results.checks[at + cases.length].verdict, "pass", about);
    }
  });
});
