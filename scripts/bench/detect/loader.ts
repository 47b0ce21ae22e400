import { isDeepStrictEqual } from "node:util";
import neo4j from "neo4j-driver";
import { id } from "../../../lib/graph/cypher.ts";
import type { Neo4jClient } from "../../servers/neo4j_client.ts";
import {
  type Constraint,
  EMPTY,
  isTime,
  type Member,
  type Properties,
  type Snapshot,
  type SnapshotNode,
  type SnapshotRelationship,
  type Stored,
} from "./snapshot.ts";

const ROWS_PER_TRANSACTION = 10_000;

/** How statements find one kind of member, as `m`, by `row.at`. */
const NODE = "MATCH (m) WHERE elementId(m) = row.at";
const RELATIONSHIP = "MATCH ()-[m]->() WHERE elementId(m) = row.at";

/** Makes a throwaway database hold one snapshot after another, writing only what differs. */
export class Loader {
  #client: Neo4jClient;
  #current = EMPTY;
  /** The server's element id of each member. */
  #nodeIds = new Map<string, string>();
  #relationshipIds = new Map<string, string>();

  private constructor(client: Neo4jClient) {
    this.#client = client;
  }

  /** Erases the database, and returns a loader for it. */
  static async erasing(client: Neo4jClient): Promise<Loader> {
    for (const { name } of await client.run("SHOW CONSTRAINTS YIELD name")) {
      await client.run(`DROP CONSTRAINT ${quoted(name as string)}`);
    }
    for (
      const { name } of await client.run("SHOW INDEXES YIELD name, type WHERE type <> 'LOOKUP'")
    ) {
      await client.run(`DROP INDEX ${quoted(name as string)}`);
    }
    await client.run("MATCH ()-[m]->() CALL { WITH m DELETE m } IN TRANSACTIONS OF 10000 ROWS");
    await client.run("MATCH (m) CALL { WITH m DELETE m } IN TRANSACTIONS OF 10000 ROWS");
    return new Loader(client);
  }

  /** Changes the database from the last snapshot into this one. */
  async load(next: Snapshot): Promise<void> {
    const last = this.#current;
    const nodes = difference(last.nodes, next.nodes, (a, b) => `${a.labels}` === `${b.labels}`);
    // A node whose labels change is made anew, and so are its relationships.
    const removed = new Set(nodes.removed.map(({ id }) => id));
    const relationships = difference(
      last.relationships,
      next.relationships,
      (a, b) =>
        a.type === b.type && a.from === b.from && a.to === b.to &&
        !removed.has(a.from) && !removed.has(a.to),
    );

    // A key may pass from one node to another, which a constraint would refuse halfway.
    const kept = last.constraints.filter((constraint) =>
      next.constraints.some((it) => isDeepStrictEqual(it, constraint)) &&
      !nodes.changed.some(({ properties }) => constraint.unique in properties)
    );
    for (const constraint of last.constraints.filter((it) => !kept.includes(it))) {
      await this.#client.run(`DROP CONSTRAINT ${nameOf(constraint)}`);
    }

    await this.#remove(RELATIONSHIP, this.#relationshipIds, relationships.removed);
    await this.#remove(NODE, this.#nodeIds, nodes.removed);
    await this.#update(NODE, this.#nodeIds, nodes.changed);
    await this.#update(RELATIONSHIP, this.#relationshipIds, relationships.changed);
    await this.#createNodes(nodes.added);
    await this.#createRelationships(relationships.added);

    for (const constraint of next.constraints) {
      if (kept.some((it) => isDeepStrictEqual(it, constraint))) continue;
      await this.#client.run(
        `CREATE CONSTRAINT ${nameOf(constraint)} FOR (n:${quoted(constraint.label)}) ` +
          `REQUIRE n.${quoted(constraint.unique)} IS UNIQUE`,
      );
    }
    this.#current = next;
  }

  async #remove(match: string, ids: Map<string, string>, members: Member[]): Promise<void> {
    await this.#forRows(`${match} DELETE m`, members.map(({ id }) => ({ at: ids.get(id) })));
  }

  async #update(match: string, ids: Map<string, string>, changes: Change[]): Promise<void> {
    const rows = changes.map(({ id, properties }) => ({
      at: ids.get(id),
      properties: forDriver(properties),
    }));
    await this.#forRows(`${match} SET m += row.properties`, rows);
  }

  async #createNodes(nodes: SnapshotNode[]): Promise<void> {
    const byLabels = Map.groupBy(
      nodes,
      ({ labels }) => labels.map((it) => `:${quoted(it)}`).join(""),
    );
    for (const [labels, group] of byLabels) {
      const rows = group.map(({ properties }) => ({ properties: forDriver(properties) }));
      await this.#create(`CREATE (m${labels})`, rows, group, this.#nodeIds);
    }
  }

  async #createRelationships(relationships: SnapshotRelationship[]): Promise<void> {
    for (const [type, group] of Map.groupBy(relationships, ({ type }) => type)) {
      const rows = group.map(({ from, to, properties }) => ({
        from: this.#nodeIds.get(from),
        to: this.#nodeIds.get(to),
        properties: forDriver(properties),
      }));
      const create = `MATCH (a) WHERE elementId(a) = row.from
        MATCH (b) WHERE elementId(b) = row.to
        CREATE (a)-[m:${quoted(type)}]->(b)`;
      await this.#create(create, rows, group, this.#relationshipIds);
    }
  }

  async #create(
    create: string,
    rows: object[],
    members: Member[],
    ids: Map<string, string>,
  ): Promise<void> {
    const records = await this.#forRows(
      `${create} SET m = row.properties RETURN collect(elementId(m)) AS ids`,
      rows,
    );
    const created = records.flatMap((record) => record.ids as string[]);
    if (created.length !== members.length) throw new Error("A relationship's end does not exist");
    members.forEach(({ id }, index) => ids.set(id, created[index]));
  }

  async #forRows(statement: string, rows: object[]): Promise<Record<string, unknown>[]> {
    const records = [];
    for (let start = 0; start < rows.length; start += ROWS_PER_TRANSACTION) {
      const batch = rows.slice(start, start + ROWS_PER_TRANSACTION);
      records.push(...await this.#client.run(`UNWIND $batch AS row ${statement}`, { batch }));
    }
    return records;
  }
}

/** The properties of a member that get another value. Null removes one. */
interface Change {
  id: string;
  properties: Record<string, Stored | null>;
}

interface Difference<M> {
  added: M[];
  removed: M[];
  changed: Change[];
}

/** A member that cannot be changed in place is both removed and added. */
function difference<M extends Member>(
  last: readonly M[],
  next: readonly M[],
  canChangeInPlace: (last: M, next: M) => boolean,
): Difference<M> {
  const unmatched = new Map(last.map((member) => [member.id, member]));
  const added: M[] = [];
  const changed: Change[] = [];
  for (const member of next) {
    const before = unmatched.get(member.id);
    if (!before || !canChangeInPlace(before, member)) {
      added.push(member);
      continue;
    }
    unmatched.delete(member.id);
    if (before.properties === member.properties) continue;
    const properties = changedProperties(before.properties, member.properties);
    if (Object.keys(properties).length > 0) changed.push({ id: member.id, properties });
  }
  return { added, removed: [...unmatched.values()], changed };
}

function changedProperties(last: Properties, next: Properties): Change["properties"] {
  const changed: Change["properties"] = {};
  for (const name of Object.keys({ ...last, ...next })) {
    const isSame = last[name] === next[name] || isDeepStrictEqual(last[name], next[name]);
    if (!isSame) changed[name] = next[name] ?? null;
  }
  return changed;
}

function forDriver(properties: Change["properties"]): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(properties).map(([name, value]) => [name, value === null ? null : sent(value)]),
  );
}

function sent(value: Stored): unknown {
  if (Array.isArray(value)) return value.map(sent);
  if (!isTime(value)) return value;
  const time = new Date(value.ms);
  const day = [time.getUTCFullYear(), time.getUTCMonth() + 1, time.getUTCDate()] as const;
  if (value.type === "date") return new neo4j.types.Date(...day);
  const nanoseconds = time.getUTCMilliseconds() * 1e6;
  const clock = [
    time.getUTCHours(),
    time.getUTCMinutes(),
    time.getUTCSeconds(),
    nanoseconds,
  ] as const;
  return value.type === "datetime"
    ? new neo4j.types.DateTime(...day, ...clock, 0)
    : new neo4j.types.LocalDateTime(...day, ...clock);
}

function nameOf({ label, unique }: Constraint): string {
  return quoted(`${label}_${unique}`);
}

function quoted(name: string): string {
  return id(name).parts.join("");
}
