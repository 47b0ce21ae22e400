// The queries that a careful person would write for a suite: one that counts for each label and
// each direction, and one for each key that no constraint keeps unique. They name no offender.
import type { Results } from "../../../lib/results/results.ts";
import { connect, type Neo4jAccess } from "../../servers/neo4j_client.ts";
import type { GraphDesign } from "./design.ts";
import type { SharedCheck } from "./suite.ts";

/** As many queries run at once as in a run with the default settings. */
const WORKERS = 2;

/** What one check counts, among the members of a `MATCH`. */
interface Count {
  id: string;
  match: string;
  aggregate: string;
}

/** The time that the queries take on open connections, and what each check's counted. */
export interface ByHand {
  seconds: number;
  counts: Map<string, number>;
}

/** Runs the queries for some checks this many times, after once to warm them. */
export async function runByHand(
  server: Neo4jAccess,
  design: GraphDesign,
  checks: SharedCheck[],
  runs: number,
): Promise<ByHand[]> {
  const counts = checks.flatMap((check) => countOf(check, design) ?? []);
  const queries = [...Map.groupBy(counts, ({ match }) => match)].map(([match, own]) =>
    `MATCH ${match} RETURN ${own.map(({ id, aggregate }) => `${aggregate} AS \`${id}\``)}`
  ).sort((a, b) => b.length - a.length);
  await using client = connect(server);
  const rounds: ByHand[] = [];
  while (rounds.length <= runs) {
    const found = new Map<string, number>();
    const waiting = queries.values();
    const start = performance.now();
    await Promise.all(Array.from({ length: WORKERS }, async () => {
      for (const query of waiting) {
        const [row] = await client.run(query);
        for (const [id, count] of Object.entries(row)) found.set(id, Number(count));
      }
    }));
    rounds.push({ seconds: (performance.now() - start) / 1000, counts: found });
  }
  return rounds.slice(1);
}

/** Each check whose violations differ from those counted by hand. */
export function miscounts({ checks }: Results, { counts }: ByHand): string[] {
  return checks.flatMap(({ id, measured }) => {
    const byHand = counts.get(id) ?? 0;
    const ours = Number(measured?.violations);
    return ours === byHand ? [] : `${id}: ours is ${ours}, by hand it is ${byHand}`;
  });
}

function countOf(
  { id, check, with: options }: SharedCheck,
  design: GraphDesign,
): Count | undefined {
  const { label, property, from_label, rel_type } = options;
  if (check === "uniqueness") {
    if (design.labels.some(({ name, isConstrained }) => name === label && isConstrained)) return;
    const aggregate = `count(k.${property}) - count(DISTINCT k.${property})`;
    return { id, match: `(k:${label})`, aggregate };
  }
  if (check === "rel_direction") {
    const reversed = `(:${options.to_label})-[:${rel_type}]->(:${from_label})`;
    return { id, match: reversed, aggregate: "count(*)" };
  }
  const match = `(n:${label ?? from_label ?? options.label_a})`;
  return { id, match, aggregate: `count(CASE WHEN ${offending(check, options)} THEN 1 END)` };
}

function offending(check: string, options: SharedCheck["with"]): string {
  const { property, rel_type, to_label, direction } = options;
  const value = `n.${property}`;
  switch (check) {
    case "completeness":
      return `${value} IS NULL`;
    case "property_type":
      return `NOT ${value} IS :: ${options.type}`;
    case "property_format":
      return `NOT ${value} =~ ${JSON.stringify(options.regex)}`;
    case "value_in_set":
      return `NOT ${value} IN ${JSON.stringify(options.values)}`;
    case "temporal_sanity":
      return `n.${options.end_property} < n.${options.start_property}`;
    case "label_cooccurrence":
      return `n:${options.label_b}`;
    case "cardinality":
      return `COUNT { (n)-[:${rel_type}]->(:${to_label}) } <> 1`;
    case "no_orphans": {
      if (rel_type === undefined) return "COUNT { (n)--() } = 0";
      const link = direction === "out" ? `-[:${rel_type}]->` : `<-[:${rel_type}]-`;
      return `NOT EXISTS { (n)${link}(:${to_label}) }`;
    }
    default:
      throw new Error(`No query is written for ${check}`);
  }
}
