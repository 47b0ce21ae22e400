import type { EvidenceElement } from "../results/results.ts";
import { type Cypher, cypher, raw } from "../graph/cypher.ts";
import { cypherTypeOf } from "../graph/conditions/types.ts";
import type { Graph } from "../graph/graph.ts";
import type { Offenders } from "../graph/offenders.ts";
import { member, nodes, rels } from "../graph/population.ts";
import type { ShownOffender } from "../results/outcome/offenders.ts";
import { type Json, type JsonMap, toJson } from "../values/json.ts";
import { excerptOf } from "./excerpt.ts";
import { amongRows, showAmong, showMap, type ShowOptions, showParts } from "./show.ts";
import type { Value, ValueMap } from "../values/value.ts";
import { type Namer, pick } from "./naming.ts";

/** An offender, as evidence and as a person would look it up. */
export interface NamedOffender {
  element: EvidenceElement;
  offender: ShownOffender;
  /** The rule's own account of it, if it gives one. */
  finding: Json;
}

/** How offenders are named and shown. */
export interface Naming {
  namer: Namer;
  /** The check's `show`. */
  keys?: string[];
  show: ShowOptions;
}

/** The labels of a node, and its `[key, value]` pairs that might name it. */
type Fetched = [labels: string[], pairs: [string, Value][]];
type Row = [
  id: bigint,
  elementId: string,
  value: Value,
  finding: Value,
  type: string | null,
  own: Fetched,
  ...ends: Fetched[],
];

/** How many streamed offenders are shown together. A barcode is told from a card by the others. */
const BATCH = 100;

/** Fetches and names up to `limit` of the offenders that `selected` binds. */
export function nameOffenders(
  graph: Graph,
  offenders: Offenders,
  selected: Cypher,
  limit: number,
  naming: Naming,
): Promise<NamedOffender[]> {
  const first = cypher`${selected}
WITH ${member(offenders.population)}, value LIMIT ${BigInt(limit)}`;
  return nameRows(graph, offenders, first, naming);
}

/** Fetches and names all the offenders that `selected` binds, which must be few. */
export async function nameRows(
  graph: Graph,
  offenders: Offenders,
  selected: Cypher,
  naming: Naming,
): Promise<NamedOffender[]> {
  const query = cypher`${selected}\n${returnRow(offenders, naming)} ORDER BY at`;
  const rows: Row[] = [];
  // A value may be many megabytes, so each is cut as it arrives.
  await graph.stream(query, (row) => {
    rows.push(row.map(excerptOf) as Row);
  });
  const ids = new Set(rows.map(([id]) => id));
  const known = knownValues(offenders.found?.filter(({ id }) => ids.has(id)));
  return rows.map(rowNamer(rows, offenders, known, naming));
}

/**
 * Gives `sink` every offender that `selected` binds, with its `id()`, and keeps only a batch.
 * `key` is the key as it is stored, unmasked: it is for matching, and must never be shown.
 * `owners` are the offender's labels, or its type.
 */
export async function streamOffenders(
  graph: Graph,
  offenders: Offenders,
  selected: Cypher,
  naming: Naming,
  sink: (offender: { key: ValueMap; owners: string[]; show(): ShownOffender }, id: bigint) => void,
): Promise<void> {
  const known = knownValues(offenders.found);
  let batch: { key: ValueMap; row: Row }[] = [];
  const flush = (): void => {
    const rows = batch.map(({ row }) => row);
    let name: ((row: Row) => NamedOffender) | undefined;
    for (const { key, row } of batch) {
      const show = (): ShownOffender => {
        name ??= rowNamer(rows, offenders, known, naming);
        return name(row).offender;
      };
      sink({ key, owners: row[5][0], show }, row[0]);
    }
    batch = [];
  };
  await graph.stream(cypher`${selected}\n${returnRow(offenders, naming)}`, (row) => {
    const [, , , , , own, ...ends] = row as Row;
    const key = keyOf(own, ends, naming, (stored) => stored);
    batch.push({ key, row: row.map(excerptOf) as Row });
    if (batch.length >= BATCH) flush();
  });
  flush();
}

// The clause that gives a `Row` for each offender.
function returnRow(offenders: Offenders, naming: Naming): Cypher {
  const { population, secret, finding = raw("null") } = offenders;
  const x = member(population);
  const wanted = [...naming.keys ?? [], ...naming.namer.candidates]
    .filter((key) => !secret?.includes(key));
  const fetch = (element: Cypher, labels = cypher`labels(${element})`): Cypher =>
    cypher`[${labels}, [key IN keys(${element}) WHERE key IN ${wanted} | [key, ${element}[key]]]]`;
  const parts = population.kind === "node"
    ? fetch(x)
    : cypher`${fetch(x, raw("[type(r)]"))}, ${fetch(raw("startNode(r)"))}, ${
      fetch(raw("endNode(r)"))
    }`;
  const type = offenders.showsTypes ? cypherTypeOf(raw("value")) : raw("null");
  return cypher`RETURN id(${x}) AS at, elementId(${x}), value, ${finding}, ${type} AS type, ${parts}`;
}

// The bad values that the rule itself found, by `id()`.
function knownValues(found: Offenders["found"] = []): Map<bigint, Value | undefined> {
  return new Map(found.map(({ id, value }) => [id, value]));
}

// Names one of `rows`, masked as is right among them all.
function rowNamer(
  rows: Row[],
  { population, property = "", secret }: Offenders,
  known: Map<bigint, Value | undefined>,
  naming: Naming,
): (row: Row) => NamedOffender {
  // What a PII rule matched stays hidden even where it is part of a key.
  const options = amongRows(
    secret ? { ...naming.show, reveal: false } : naming.show,
    rows.map(([at, , value, , , [, pairs]]) => (
      { ...Object.fromEntries(pairs), [property]: known.get(at) ?? value }
    )),
  );
  return ([at, id, value, finding, type, own, ...ends]) => ({
    element: population.kind === "node"
      ? { kind: "node", id, labels: own[0], type: null }
      : { kind: "rel", id, labels: null, type: own[0][0] },
    offender: {
      id,
      ...showParts({
        key: (show) =>
          keyOf(
            own,
            ends,
            { ...naming, show },
            (stored, owners) => showMap(stored, { ...show, owners }),
          ),
        value: (options) =>
          showAmong(Object.fromEntries(own[1]), known.get(at) ?? value, property, options),
      }, { ...options, owners: own[0] }),
      ...type !== null && { type },
    },
    finding: toJson(finding),
  });
}

// An offender's key. `present` gives the form of each element's part of it: as stored, or as shown.
function keyOf<Key extends ValueMap | JsonMap>(
  own: Fetched,
  ends: Fetched[],
  { namer, keys, show }: Naming,
  present: (stored: ValueMap, owners: string[]) => Key,
): Key {
  const partOf = ([owners, pairs]: Fetched, populationOf = nodes, chosen?: string[]): Key => {
    const properties = Object.fromEntries(pairs);
    const names = chosen?.some((key) => Object.hasOwn(properties, key))
      ? chosen
      : namer.keyNames(owners.map(populationOf), properties, show);
    return present(pick(properties, names), owners);
  };
  if (ends.length === 0) return partOf(own, nodes, keys);
  return { ...partOf(own, rels, keys), from: partOf(ends[0]), to: partOf(ends[1]) };
}
