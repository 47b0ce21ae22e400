import neo4j from "neo4j-driver";
import { Client } from "../../../lib/sources/neo4j/client.ts";
import { toDriver } from "../../../lib/sources/neo4j/values.ts";

const hitsOf = ({ dbHits, children }) =>
  children.reduce((sum, child) => sum + hitsOf(child), Number(dbHits));

/**
 * The statements that graphcheck sends during some work, and what that work returns. Each waits for
 * `before`, which gets its place among them.
 */
export async function sentDuring(work, before = () => {}) {
  const sent = [];
  const { rows, run } = Client.prototype;
  const noting = (method) =>
    async function (statement, ...rest) {
      await before(sent.push(statement) - 1);
      return method.call(this, statement, ...rest);
    };
  Object.assign(Client.prototype, { rows: noting(rows), run: noting(run) });
  try {
    return { outcome: await work(), sent };
  } finally {
    Object.assign(Client.prototype, { rows, run });
  }
}

/** Runs statements again with `PROFILE`, and gives the db hits of each, the dearest first. */
export async function profiled({ uri, user, password }, statements) {
  await using driver = neo4j.driver(uri, neo4j.auth.basic(user, password));
  const costs = [];
  for (const { text, params = {} } of statements) {
    if (/^(EXPLAIN|SHOW)\b/.test(text)) continue;
    const { summary } = await driver.executeQuery(`PROFILE ${text}`, toDriver(params));
    costs.push({ text, hits: hitsOf(summary.profile) });
  }
  return costs.sort((a, b) => b.hits - a.hits);
}

/** The db hits of all that {@linkcode profiled} ran. */
export const totalHits = (costs) => costs.reduce((sum, { hits }) => sum + hits, 0);
