import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import type {
  Constraint,
  Snapshot,
  SnapshotNode,
  SnapshotRelationship,
  Stored,
  Time,
} from "./snapshot.ts";

/** `Date.parse` alone would guess at other forms, such as 01/05/1942. */
const TIME_FORMS = new Map([
  ["date", /^\d{4}-\d\d-\d\d$/],
  ["datetime", /^\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-]\d\d:\d\d)$/],
  ["localdatetime", /^\d{4}-\d\d-\d\dT[\d:.]+$/],
]);

/** Reads a graph from JSON Lines, gzipped if the name ends in `.gz`. CONTRIBUTING.md has the form. */
export function readSnapshot(path: string): Snapshot {
  const bytes = readFileSync(path);
  const text = new TextDecoder("utf-8", { fatal: true })
    .decode(path.endsWith(".gz") ? gunzipSync(bytes) : bytes);
  const nodes = new Map<string, SnapshotNode>();
  const relationships: SnapshotRelationship[] = [];
  const constraints: Constraint[] = [];
  const twins = new Map<string, number>();

  function add(line: string): void {
    const { id, labels, type, from, to, label, unique, properties: written } = parseLine(line);
    const properties: Record<string, Stored> = {};
    for (const [name, value] of Object.entries(written ?? {})) {
      if (value !== null) properties[name] = storedOf(value);
    }
    if (typeof id === "string" && Array.isArray(labels)) {
      if (nodes.has(id)) throw new Error(`an earlier node has the id "${id}"`);
      nodes.set(id, { id, labels, properties });
    } else if (typeof type === "string") {
      if (!nodes.has(from) || !nodes.has(to)) throw new Error("an end is not an earlier node's id");
      const ends = JSON.stringify([type, from, to, id?.toString()]);
      const ordinal = twins.get(ends) ?? 0;
      twins.set(ends, ordinal + 1);
      relationships.push({ id: ends + ordinal, type, from, to, properties });
    } else if (typeof label === "string" && typeof unique === "string") {
      constraints.push({ label, unique });
    } else {
      throw new Error("it is not a node, a relationship or a constraint");
    }
  }

  for (const [index, line] of text.split("\n").entries()) {
    try {
      if (line.trim()) add(line);
    } catch (cause) {
      throw new Error(`${path}, line ${index + 1}: ${(cause as Error).message}`);
    }
  }
  return { nodes: [...nodes.values()], relationships, constraints };
}

/** Parses JSON so that `1` is an integer and `1.0` a float. */
function parseLine(line: string): ReturnType<typeof JSON.parse> {
  return JSON.parse(line, (_key, value, context?: { source: string }) => {
    const isInteger = typeof value === "number" && !/[.e]/i.test(context!.source);
    return isInteger ? BigInt(context!.source) : value;
  });
}

function storedOf(value: unknown): Stored {
  if (Array.isArray(value)) return value.map(storedOf);
  if (typeof value !== "object") return value as Stored;
  const [type, text] = Object.entries(value ?? {})[0] ?? [];
  const ms = Date.parse(type === "localdatetime" ? `${text}Z` : text);
  if (!TIME_FORMS.get(type)?.test(text) || Number.isNaN(ms)) {
    throw new Error(
      "an object in a property must be a date, datetime or localdatetime in ISO 8601",
    );
  }
  return { type: type as Time["type"], ms };
}
