import { pathToFileURL } from "node:url";
import type { ScratchNeo4j } from "../../support/neo4j.ts";

export type Row = Record<string, string | number>;
export type Tables = Record<string, Row[]>;

/** A generated data set, as CSV files and the Cypher that loads each. */
export interface Domain {
  name: string;
  /** The same rows on every call; a larger `scale` adds more. */
  tables(scale: number): Tables;
  /** What follows `LOAD CSV WITH HEADERS ... AS row`, for each table. */
  load: Record<string, string>;
  indexes: string[];
  /** The personal data in the clean form, as `Label.property`. */
  personal: string[];
  /** Plants defects in the rows, and may return careless Cypher to load some with. */
  damage(tables: Tables): Record<string, string> | void;
  /** What a scan of the damaged form must find, as `kind place count`. */
  planted: string[];
  /** A number and a text that a bad load can spoil. */
  weak: { label: string; number: string; text: string; type: string };
  /** The ids of the drafted checks that guard its key, its counts and what `weak` names. */
  guards: Record<"key" | "repeats" | "number" | "text", string>;
}

/** Seeded random choices. */
export function dice(seed: number) {
  const random = () => (seed = seed * 48271 % 2147483647) / 2147483647;
  const int = (low: number, high: number) => low + Math.floor(random() * (high - low + 1));
  const pick = <T>(items: T[]) => items[int(0, items.length - 1)];
  const day = () => new Date(Date.UTC(2019, 0, int(1, 1500))).toISOString().slice(0, 10);
  const person = () => `${pick(GIVEN)} ${pick(FAMILY)}`;
  return { random, int, pick, day, person };
}

const GIVEN = "Anna Jean-Luc Søren Nan Mei José Priya Tom Olga Kwame Léa Omar".split(" ");
const FAMILY = "Smith,O'Neil,van der Berg,Null,Müller,Tanaka,da Silva,Okafor,Li,Novák".split(",");

/** Rows numbered from 1, each with dice of its own so that growth changes none of them. */
export function rows(count: number, make: (i: number, d: ReturnType<typeof dice>) => Row | Row[]) {
  const salt = make.toString().length;
  return Array.from({ length: Math.round(count) }, (_, i) => {
    const d = dice((i + 1) * 7919 + salt);
    for (let warm = 0; warm < 3; warm++) d.random();
    return make(i + 1, d);
  }).flat();
}

/** Changes `count` rows, evenly spread, from the row at `first`. */
export function spoil(rows: Row[], first: number, count: number, change: (row: Row) => void) {
  const step = Math.floor((rows.length - first) / count);
  for (let i = 0; i < count; i++) change(rows[first + i * step]);
}

/** Marks a cell to be written without its quotes, as a careless export does. */
export const UNQUOTED = "\0";

function csvOf(rows: Row[]) {
  const columns = Object.keys(rows[0]);
  const cell = (value: unknown) => {
    const text = String(value ?? "");
    if (text.startsWith(UNQUOTED)) return text.slice(1);
    return /[",]|^ | $/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  return [columns, ...rows.map((row) => columns.map((column) => cell(row[column])))].join("\n");
}

/** Writes the tables as CSV files, and has the server load them. */
export async function loadCsv(db: ScratchNeo4j, tables: Tables, load: Record<string, string>) {
  const folder = await Deno.makeTempDir({ prefix: "graphcheck-csv-" });
  try {
    for (const [name, cypher] of Object.entries(load)) {
      await Deno.writeTextFile(`${folder}/${name}.csv`, csvOf(tables[name]));
      const url = pathToFileURL(`${folder}/${name}.csv`).href;
      await db.run(`LOAD CSV WITH HEADERS FROM $url AS row ${cypher}`, { url });
    }
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}
