import assert from "node:assert/strict";
import { parseSuite } from "../../lib/project/suite/load.ts";
import { DEFAULT_ENGINE } from "../../lib/project/config.ts";
import { FORMATS, renderFormat } from "../../lib/report/formats.ts";
import { renderHtml } from "../../lib/report/html.ts";
import { renderTerminal } from "../../lib/report/terminal.ts";
import { evaluate } from "../../lib/run/evaluate.ts";
import { ANSWER_LIMIT, fitter } from "../../lib/mcp/fit.ts";
import { explainFailureTool } from "../../lib/mcp/groundtruth/explain_failure.ts";
import { trySuiteTool } from "../../lib/mcp/inspect/try_suite.ts";
import { bareWorkspace } from "../../lib/run/workspace.ts";
import { toPlain } from "../../lib/values/json.ts";

/** It has no telling format, and reads the same backwards. */
export const SECRET = "zq7wkkw7qz";
/** Finds it in any case, and most pieces of it. */
export const LEAK = /q7wk|kw7q/i;
/** The id of the record that holds it, which a finding needs if anyone is to fix it. */
export const HARMLESS = "rec-one";

export const USER = `CREATE (:User {id: '${HARMLESS}', password: '${SECRET}', ssn: '${SECRET}',
  email: '${SECRET}', tags: ['a']})-[:OWNS {token: '${SECRET}'}]->(:Shop {id: 'shop-one'})`;

export const USERS = [
  "CREATE TABLE users (id varchar(20), password varchar(20), ssn varchar(20))",
  `INSERT INTO users VALUES ('${HARMLESS}', '${SECRET}', '${SECRET}')`,
];

/** A workspace with one suite, given as data. The first database is the default profile. */
export function workspaceOf(databases, suite, engine = {}) {
  const names = Object.keys(databases);
  const connection = (name = names[0]) => {
    const { uri, user, password } = databases[name];
    return { name, provider: user ? "neo4j" : uri.split(/[:+]/)[0], uri, user, password };
  };
  return {
    ...bareWorkspace(Deno.cwd()),
    engine: { ...DEFAULT_ENGINE, ...engine },
    suites: () => [parseSuite(JSON.stringify(suite), "checks/suite.yml")],
    profiles: () => ({ names, defaultName: names[0], connection }),
  };
}

/** A suite that expects no rows of each query. One may be a check's keys instead of a text. */
export function suiteOf(queries) {
  const competency = queries.map((query, at) => ({
    id: `q${at}`,
    question: "Is it so?",
    expect: { empty: true },
    ...typeof query === "string" ? { query } : query,
  }));
  return { competency };
}

/** Runs a suite. Gives its checks as plain data, and the run in every format. */
export async function outputsOf(databases, suite, options = {}) {
  const workspace = workspaceOf(databases, suite, options.engine);
  const { results, identity } = await evaluate(workspace, options);
  assert.equal(results.run.error, null);
  const outputs = {
    html: renderHtml(results, { identity, history: [] }),
    terminal: renderTerminal(results, { identity, color: false }),
  };
  for (const format of FORMATS) outputs[format] = await renderFormat(format, results, { identity });
  return { checks: toPlain(results.checks), outputs, results };
}

/** What the tools `try_suite` and, for the first few checks, `explain_failure` answer. */
export async function answersOf(databases, suite, explained = 3) {
  const workspace = workspaceOf(databases, suite);
  const context = { workspace: () => Promise.resolve(workspace), fit: fitter(ANSWER_LIMIT) };
  const answers = [await trySuiteTool.call({ text: JSON.stringify(suite) }, context)];
  for (const { id } of Object.values(suite).flat().slice(0, explained)) {
    answers.push(await explainFailureTool.call({ name: id }, context));
  }
  return JSON.stringify(answers);
}

/** A check as text. */
export function textOf(check) {
  return Deno.inspect(check, { depth: Infinity, strAbbreviateSize: Infinity });
}

/**
 * Runs queries that each bring the secret to light, as `--reveal` must prove, and asserts that no
 * output has it. Returns the checks.
 */
export async function assertHidden(databases, queries) {
  const suite = suiteOf(queries);
  const revealed = await outputsOf(databases, suite, { reveal: true });
  const idle = revealed.checks.filter((check) => !LEAK.test(textOf(check)));
  assert.deepEqual(idle.map((it) => [it.compiled_query, it.error?.message]), []);
  const { checks, outputs } = await outputsOf(databases, suite);
  const leaking = checks.filter((check) => LEAK.test(textOf(check)));
  assert.deepEqual(leaking.map((it) => it.compiled_query), []);
  outputs.tools = await answersOf(databases, suite);
  assert.deepEqual(Object.keys(outputs).filter((name) => LEAK.test(outputs[name])), []);
  return checks;
}

/** Asserts that the first row of each query shows its text, and no secret. */
export async function assertReadable(databases, cases) {
  const { checks } = await outputsOf(databases, suiteOf(cases.map(([query]) => query)));
  const wrong = checks.flatMap((check, at) => {
    const row = JSON.stringify(check.measured?.offenders?.[0].value ?? check.error);
    const isRight = row?.includes(cases[at][1] ?? HARMLESS) && !LEAK.test(row);
    return isRight ? [] : [[check.compiled_query, row]];
  });
  assert.deepEqual(wrong, []);
}
