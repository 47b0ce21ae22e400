import { allOf, anyOf, colon, type Cypher, cypher, id, join, raw } from "../cypher.ts";
import type { Value } from "../../values/value.ts";
import { countsQuery, relsPattern } from "../counts.ts";
import type { UserCondition } from "../filter.ts";
import { asStored, membersOf } from "../plan/plain_query.ts";
import { member, type Population } from "../population.ts";
import type { CypherKind, MemberSet, PatternStep, Property } from "./needs.ts";

/** How many members are read before a search. On most graphs they hold every witness. */
const SAMPLE_SIZE = 50;

/** How the server's name for each kind of stored value starts. */
const TYPE_NAMES: Partial<Record<CypherKind, string[]>> = {
  number: ["INTEGER", "FLOAT"],
  text: ["STRING"],
  boolean: ["BOOLEAN"],
  date: ["DATE"],
  datetime: ["ZONED DATETIME"],
  localdatetime: ["LOCAL DATETIME"],
  time: ["ZONED TIME"],
  localtime: ["LOCAL TIME"],
  duration: ["DURATION"],
  point: ["POINT"],
  list: ["LIST"],
};

/** The labels at the ends of one relationship, and its type. */
export type RelEnds = [from: string[], type: string, to: string[]];

/** The members that a check examines. */
export interface CheckedMembers {
  population: Population;
  where: UserCondition;
}

/**
 * Looks for one member that shows that a need is met. Each answer comes from a single read, so
 * other clients' writes cannot make it wrong about members that they leave alone.
 */
export class Witnesses {
  /** Those `checked` are searched before others: a new property may be on today's load alone. */
  constructor(
    private readonly ask: (query: Cypher) => Promise<Value[][]>,
    private readonly checked?: CheckedMembers,
  ) {}

  /** The type of one value of a property, of one of some kinds if given. Undefined if none. */
  async typeOf({ populations, key }: Property, kinds?: CypherKind[]): Promise<string | undefined> {
    const wanted = kinds?.flatMap((kind) => TYPE_NAMES[kind] ?? []);
    for (const members of populations) {
      const found = (await this.sample(members))
        .find(([name, type]) => name === key && (!kinds || kinds.includes(kindOfType(type)!)));
      if (found) return found[1];
    }
    const value = cypher`x.${id(key)}`;
    const conditions = [cypher`${value} IS NOT NULL`];
    if (wanted) {
      const tests = wanted.map((name) => raw(name === "LIST" ? "LIST<ANY>" : name));
      conditions.push(anyOf(tests.map((type) => cypher`${value} IS :: ${type}`)));
    }
    const searches = populations.map((members) =>
      cypher`${match(members)} WHERE ${allOf(conditions)} WITH x ${newestFirst(members)}`
    );
    if (this.checked && populations.some((members) => holdsAll(members, this.checked!))) {
      const { population, where } = this.checked;
      searches.unshift(cypher`${membersOf(population, where, [])}
        WITH ${asStored(population)} WITH ${member(population)} AS x WHERE ${
        allOf(conditions)
      } WITH x`);
    }
    for (const search of searches) {
      const [row] = await this.ask(cypher`${search} LIMIT 1 RETURN valueType(${value})`);
      if (row) return plainType(row[0]);
    }
  }

  /** Each property of the first few members, with each type that it has there. */
  async sample(members: MemberSet): Promise<[key: string, type: string][]> {
    const rows = await this.ask(
      cypher`${match(members)} WITH x LIMIT ${raw(SAMPLE_SIZE)}
        UNWIND keys(x) AS key RETURN DISTINCT key, valueType(x[key])`,
    );
    return rows.map(([key, type]) => [key as string, plainType(type)]);
  }

  /** Whether some relationship fits a step. */
  async occurs({ from, types, to, directed }: PatternStep): Promise<boolean> {
    if (!directed) {
      return await this.occurs({ from, types, to, directed: true }) ||
        await this.occurs({ from: to, types, to: from, directed: true });
    }
    const links = await this.links(types);
    if (links.some(([start, , end]) => fits(start, from) && fits(end, to))) return true;
    for (const type of orAny(types)) {
      for (const start of orAny(from)) {
        for (const end of orAny(to)) if (await this.#joins(start, type, end)) return true;
      }
    }
    return false;
  }

  /** What the first few relationships of some types join. */
  async links(types: string[]): Promise<RelEnds[]> {
    const samples = orAny(types).map((type) =>
      this.ask(
        cypher`MATCH (a)-[r${colon(type)}]->(b) WITH a, r, b LIMIT ${raw(SAMPLE_SIZE)}
          RETURN DISTINCT labels(a), type(r), labels(b)`,
      )
    );
    return (await Promise.all(samples)).flat() as RelEnds[];
  }

  async #joins(from: string[] = [], type?: string, to: string[] = []): Promise<boolean> {
    // The count store knows one label at one end, which settles most cases without a search.
    const ends = [
      ...from.map((label) => relsPattern({ type, from: label })),
      ...to.map((label) => relsPattern({ type, to: label })),
    ];
    const [[counts]] = await this.ask(countsQuery(ends)) as bigint[][][];
    if (counts.includes(0n)) return false;
    if (ends.length === 1) return true;
    const pattern = cypher`(${colons(from)})-[${colon(type)}]->(${colons(to)})`;
    return (await this.ask(cypher`MATCH ${pattern} RETURN 1 LIMIT 1`)).length > 0;
  }
}

/** The kind of a type that {@linkcode Witnesses} gave, unless it is one that we do not know. */
export function kindOfType(type: string): CypherKind | undefined {
  return (Object.keys(TYPE_NAMES) as CypherKind[]).find((kind) => TYPE_NAMES[kind]!.includes(type));
}

/** Every kind that a stored value may have. */
export const STORED_KINDS = Object.keys(TYPE_NAMES) as CypherKind[];

// `LIST<STRING NOT NULL> NOT NULL` is a `LIST`.
function plainType(valueType: Value): string {
  return String(valueType).replace(/(<| NOT NULL).*/, "");
}

function holdsAll({ kind, names, endOf }: MemberSet, { population }: CheckedMembers): boolean {
  return kind === population.kind && !endOf && names.every((name) => name === population.name);
}

function match({ kind, names, endOf }: MemberSet): Cypher {
  if (kind === "rel") return cypher`MATCH ()-[x${colon(names[0])}]->()`;
  if (!endOf) return cypher`MATCH (x${colons(names)})`;
  const rel = cypher`-[${colon(endOf.type)}]-`;
  if (endOf.end === "either") return cypher`MATCH (x)${rel}()`;
  return endOf.end === "start" ? cypher`MATCH (x)${rel}>()` : cypher`MATCH ()${rel}>(x)`;
}

// What the first members lack was often added lately. A label or type can be read backwards
// without sorting, which finds such a witness at once.
function newestFirst({ names }: MemberSet): Cypher {
  return raw(names.length === 1 ? "ORDER BY x DESC" : "");
}

function colons(labels: string[]): Cypher {
  return join(labels.map(colon), "");
}

function fits(labels: string[], alternatives: string[][]): boolean {
  return orAny(alternatives).some((wanted = []) => wanted.every((it) => labels.includes(it)));
}

// No alternatives stands for any, which `undefined` does in a pattern.
function orAny<T>(alternatives: T[]): (T | undefined)[] {
  return alternatives.length > 0 ? alternatives : [undefined];
}
