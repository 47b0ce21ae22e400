// Writes an outline as YAML that reads back as the same names and values.

import { Document, type Node, Pair, Scalar, type ScalarTag, YAMLMap, YAMLSeq } from "yaml";
import { byCodePoint } from "../../values/compare.ts";
import { isMap, TimeValue, type Value } from "../../values/value.ts";
import { KNOWN } from "./lapses.ts";
import type { Block, Outline, Reasoned } from "./outline.ts";
import { LOADER_PLACEHOLDERS } from "./property_habits.ts";
import { FOUND } from "./proposal.ts";

/** What a draft has besides its outline. */
export interface Frame {
  /** Its id, if the file's name will not do. */
  suite?: string;
  hasAnomaliesCheck: boolean;
}

const HEADER = [
  'Drafted by "graphcheck scan". A run skips these checks until a person approves them.',
  "  1. See what they do: graphcheck try <this file>",
  `  2. Delete or change what is not true of your data. A line marked ${FOUND} fails today.`,
  '     A type with "?" may be absent: remove the "?" where a value is required.',
  '  3. Approve the rest: delete the line "generated: true".',
  '  4. Fix what fails, or accept it for now: graphcheck waive --all --reason "Before checks"',
];

const ON_GUARDS =
  `A check marked ${KNOWN} passes until a load brings many more. Once mended, drop its tolerance.`;

const ANOMALIES: Reasoned = {
  value: { id: "nothing-moves-oddly", metric: "anomalies", target: {} },
  reasons: ["watches counts, gaps, categories and distributions"],
};

/** What cannot be seen, or would end a line or a comment: all but letters, marks and a plain space. */
const UNSEEN = /(?! )[\p{C}\p{Z}]/gu;
/** Only what starts as a word is left bare, since "010" and "12:30" mean other things unquoted. */
const BARE = /^[\p{L}_][\p{L}\p{N}_ .<>=()?-]*$/u;

/** Text that is written just as it is, such as a date. */
class Verbatim {
  constructor(readonly text: string) {}
}

const VERBATIM: ScalarTag = {
  tag: "!verbatim",
  default: true,
  identify: (value) => value instanceof Verbatim,
  resolve: (text) => text,
  stringify: ({ value }) => (value as Verbatim).text,
};

/** The text of a draft. */
export function draftText(outline: Outline, { suite, hasAnomaliesCheck }: Frame): string {
  const root = new YAMLMap();
  const add = (key: string, node: Node, spaceBefore = true): void => {
    root.items.push(new Pair(Object.assign(new Scalar(key), { spaceBefore }), node));
  };
  add("generated", nodeOf(true), false);
  if (suite !== undefined) add("suite", nodeOf(suite), false);
  const model = (["nodes", "relationships"] as const).filter((key) => outline[key].size > 0)
    .map((key): [string, Node] => [
      key,
      mapOf([...outline[key]].map(([name, block]) => [name, blockNode(block)])),
    ]);
  if (hasText(outline)) {
    const reasons = ["what loaders write for no value, which no text may be"];
    model.unshift(["placeholders", commented({ value: LOADER_PLACEHOLDERS, reasons })]);
  }
  if (model.length > 0) add("model", mapOf(model));
  const lists = { ...outline, drift: hasAnomaliesCheck ? [ANOMALIES] : [] };
  for (const key of ["conformance", "competency", "drift"] as const) {
    if (lists[key].length > 0) {
      add(key, Object.assign(new YAMLSeq(), { items: lists[key].map(commented) }));
    }
  }
  const document = new Document(root, { compat: "yaml-1.1", customTags: [VERBATIM] });
  const header = hasGuards(outline) ? [...HEADER, ON_GUARDS] : HEADER;
  document.commentBefore = header.map((line) => ` ${line}`).join("\n");
  return document.toString({ lineWidth: 0, flowCollectionPadding: true });
}

function hasGuards({ conformance, competency }: Outline): boolean {
  return [...conformance, ...competency].some(({ value }) => isMap(value) && "tolerance" in value);
}

function hasText({ nodes, relationships }: Outline): boolean {
  return [...nodes.values(), ...relationships.values()]
    .flatMap(({ properties }) => [...properties.values()])
    .some(({ value }) =>
      ["string", "string?"].includes((isMap(value) ? value.type : value) as string)
    );
}

function blockNode({ head, properties, asserts }: Block): Node {
  if (properties.size === 0 && asserts.size === 0) {
    const value = Object.fromEntries([...head].map(([key, { value }]) => [key, value]));
    return commented({ value, reasons: [...head.values()].flatMap(({ reasons }) => reasons) });
  }
  const entriesOf = (lines: Map<string, Reasoned>): [string, Node][] =>
    [...lines].map(([name, line]) => [name, commented(line)]);
  const entries = entriesOf(head);
  if (properties.size > 0) {
    entries.push([
      "properties",
      mapOf(entriesOf(properties).sort(([a], [b]) => byCodePoint(a, b))),
    ]);
  }
  if (asserts.size > 0) entries.push(["assert", mapOf(entriesOf(asserts))]);
  return mapOf(entries);
}

function commented({ value, reasons }: Reasoned): Node {
  const node = nodeOf(value);
  const comment = reasons.filter(Boolean).map(asClause).join("; ");
  if (comment) node.comment = ` ${spelledOut(comment)}`;
  return node;
}

// An observer's reason may be a whole sentence.
function asClause(reason: string): string {
  return reason.replace(/^\p{Lu}(?=\p{Ll})/u, (first) => first.toLowerCase()).replace(/\.$/, "");
}

function mapOf(entries: [string, Node][]): YAMLMap {
  const items = entries.map(([key, node]) => new Pair(textNode(key), node));
  return Object.assign(new YAMLMap(), { items });
}

function nodeOf(value: Value): Node {
  if (typeof value === "string") return textNode(value);
  if (value instanceof TimeValue) return new Scalar(new Verbatim(value.text));
  if (typeof value === "number" && /e/.test(String(value))) {
    // YAML 1.1 reads an exponent only after a point.
    return new Scalar(new Verbatim(String(value).replace(/^(-?\d)e/, "$1.0e")));
  }
  if (Array.isArray(value)) {
    return Object.assign(new YAMLSeq(), { items: value.map(nodeOf), flow: true });
  }
  if (!isMap(value)) return new Scalar(value);
  const entries = Object.entries(value).map(([key, item]): [string, Node] => [key, nodeOf(item)]);
  return Object.assign(mapOf(entries), { flow: true });
}

function textNode(text: string): Scalar {
  if (BARE.test(text)) return new Scalar(text);
  // In single quotes a backslash is itself, which keeps a regex readable.
  if (text.includes("\\") && spelledOut(text) === text) {
    return Object.assign(new Scalar(text), { type: Scalar.QUOTE_SINGLE });
  }
  return new Scalar(new Verbatim(spelledOut(JSON.stringify(text))));
}

// Each unseen character becomes the escape that YAML has for it.
function spelledOut(text: string): string {
  return text.replace(UNSEEN, (char) => {
    const hex = char.codePointAt(0)!.toString(16);
    return hex.length > 4 ? `\\U${hex.padStart(8, "0")}` : `\\u${hex.padStart(4, "0")}`;
  });
}
