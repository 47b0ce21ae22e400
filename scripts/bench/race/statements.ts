import type { GraphDesign, LabelDesign, PropertyDesign, TypeDesign } from "./design.ts";
import { PROPERTY_KINDS } from "./properties.ts";

const IN_BATCHES = "IN TRANSACTIONS OF 5000 ROWS";

/** One node in this many ends before it starts, and one has both variants of its label. */
const ODD_EVERY = 20_011;

/** The Cypher that loads a graph into an empty database. */
export function statementsOf({ labels, types }: GraphDesign): string[] {
  return [
    ...labels.map(createNodes),
    ...labels.map(({ name }) => `CREATE INDEX loading${name} FOR (n:${name}) ON (n.seq)`),
    ...labels.filter(({ isConstrained }) => isConstrained)
      .map(({ name }) => `CREATE CONSTRAINT FOR (n:${name}) REQUIRE n.key IS UNIQUE`),
    "CALL db.awaitIndexes()",
    ...types.flatMap((type) => [createRelationships(type), ...createStrays(type, labels)]),
    ...labels.map(({ name }) => `DROP INDEX loading${name}`),
  ];
}

function createNodes(label: LabelDesign): string {
  const { name, count, properties, dimensions, family, variants } = label;
  const entries = [
    "seq: i",
    `key: '${name}-' + toString(i)`,
    "started: started",
    `ended: started + duration({hours: CASE WHEN i % ${ODD_EVERY} = 5 THEN -1 ELSE 1 END})`,
    ...properties.map((property) => `${property.name}: ${valueOf(property)}`),
  ];
  if (dimensions) entries.push(`embedding: [d IN range(1, ${dimensions}) | 1.0 / (i + d)]`);
  const labelling = (variants ?? []).map((variant, index) =>
    `FOREACH (_ IN CASE WHEN i % 2 = ${index} OR i % ${ODD_EVERY} = 9 THEN [1] END | SET n:${variant})`
  );
  return `UNWIND range(0, ${count - 1}) AS i
CALL (i) {
  WITH i, datetime({epochSeconds: 1700000000 + 60 * i}) AS started
  CREATE (n:${family ? `${name}:${family}` : name} {${entries.join(", ")}})
  ${labelling.join("\n  ")}
} ${IN_BATCHES}`;
}

function valueOf({ kind, missingEvery, badEvery }: PropertyDesign): string {
  const { good, bad } = PROPERTY_KINDS[kind];
  return `CASE WHEN ${oneIn(missingEvery, 1)} THEN null WHEN ${oneIn(badEvery, 2)} THEN ${bad}
    ELSE ${good} END`;
}

function oneIn(period: number | undefined, remainder: number): string {
  return period ? `i % ${period} = ${remainder}` : "false";
}

// The `seq` of a node with the label, scattered by `i` and `k`. A power above 1 favours the first.
function someSeq({ count }: LabelDesign, skew = 1): string {
  return `toInteger(${count} * ((i * 7919 + k * 104729) % 1000003 / 1000003.0) ^ ${skew})`;
}

function createRelationships({ name, from, to, most, skew, missingEvery }: TypeDesign): string {
  return `UNWIND range(0, ${from.count - 1}) AS i
WITH i WHERE NOT ${oneIn(missingEvery, 0)}
CALL (i) {
  MATCH (a:${from.name} {seq: i})
  UNWIND range(1, 1 + i % ${most}) AS k
  MATCH (b:${to.name} {seq: ${someSeq(to, skew)}})
  CREATE (a)-[:${name}]->(b)
} ${IN_BATCHES}`;
}

function createStrays({ name, from, to, strays }: TypeDesign, labels: LabelDesign[]): string[] {
  const third = labels.find((label) => label !== from && label !== to)!;
  const matchEnd = (label: LabelDesign): string =>
    `MATCH (b:${label.name} {seq: ${someSeq(label)}})`;
  const creations = {
    reversed: `${matchEnd(to)} CREATE (b)-[:${name}]->(a)`,
    mislabelled: `${matchEnd(third)} CREATE (a)-[:${name}]->(b)`,
    unlabelled: `CREATE (a)-[:${name}]->()`,
  };
  return strays.map(({ kind, count }, index) =>
    `UNWIND range(1, ${count}) AS k WITH k, ${index} AS i
MATCH (a:${from.name} {seq: ${someSeq(from)}})
${creations[kind]}`
  );
}
