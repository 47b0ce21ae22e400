import assert from "node:assert/strict";
import { FINDING_KINDS } from "../../lib/scan/kinds.ts";
import { scratchProject } from "../support/cli.ts";
import { scratchNeo4j } from "../support/neo4j.ts";
import { FLAWED, flawsOf } from "./graphs/flawed.ts";
import {
  assertFailsAsFound,
  assertGuardsCountAsFound,
  brokenChecks,
  scanOf,
  summaries,
} from "./scanning.ts";

const TESTED_ELSEWHERE = ["personal_data", "no_provenance", "bad_embedding", "rare_names"];

// The larger is past the sample's size, so that the server finds what the sample missed.
for (const shops of [300, 3000]) {
  Deno.test(`each defect of ${shops} shops is one finding, whose check fails with its count`, async () => {
    await using db = await scratchNeo4j(...FLAWED.map((it) => it.replace("$n", String(shops))));
    await using project = await scratchProject({}, db);
    const { findings } = await scanOf(project, "draft.yml");
    assert.deepEqual(summaries(findings), flawsOf(shops));
    assert.deepEqual(
      [...new Set(findings.map(({ kind }) => kind))],
      FINDING_KINDS.filter((kind) => !TESTED_ELSEWHERE.includes(kind)),
    );
    assert.ok(findings.every(({ examples }) => examples.length > 0));

    assertFailsAsFound(await brokenChecks(project, "draft.yml"), findings);
    const guards = await assertGuardsCountAsFound(project, "draft.yml");
    assert.ok(guards.includes("shop-serial-no-placeholders"), guards.join());
  });
}
