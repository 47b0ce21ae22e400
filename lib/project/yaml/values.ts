import { type Alias, isAlias, isMap, isScalar, isSeq, type Node, type Scalar } from "yaml";
import type { YAMLMap } from "yaml";
import { formatCount, quote } from "../../values/text.ts";
import { isMap as isValueMap, type Value, type ValueMap } from "../../values/value.ts";
import { otherSpellings, timeOf, withSeconds } from "./scalars.ts";
import { type Fault, MAX_DEPTH, PastLimit, tooDeep } from "./syntax.ts";

const MAX_ALIAS_VALUES = 500_000;
const MAX_ALIAS_TEXT = 32_000_000;

/** How the scalars of a file are read. */
export interface Reading {
  /** Keys under which scalars are data, and must mean the same in YAML 1.1 and 1.2. */
  dataKeys?: ReadonlySet<string>;
  /** Keys that hold an empty list, rather than null, when nothing follows them. */
  listKeys?: ReadonlySet<string>;
  /** Reads every scalar but null as the text that was typed. */
  asTyped?: boolean;
}

/** Where an entry of a list or map stands in the text. */
export interface Offsets {
  key: number;
  value: number;
}

/** Builds lossless values from YAML nodes, and remembers where each came from. */
export class ValueBuilder {
  readonly faults: Fault[] = [];
  readonly offsets = new WeakMap<object, Map<PropertyKey, Offsets>>();
  #anchors = new Map<string, Node>();
  #targets = new Map<Alias, Node | undefined>();
  #within: Alias[] = [];
  #aliased = { values: 0, text: 0 };

  constructor(private readonly reading: Reading) {}

  /** The value of a node. */
  build(node: unknown, inData = false, depth = 0): Value {
    if (isAlias(node)) return this.#alias(node, inData, depth);
    if (!isScalar(node) && !isSeq(node) && !isMap(node)) return null;
    if (depth > MAX_DEPTH) throw tooDeep(start(node));
    if (this.#within.length > 0) this.#charge(node);
    else if (node.anchor) this.#anchors.set(node.anchor, node);
    if (isScalar(node)) return this.#scalar(node, inData);
    if (isMap(node)) return this.#map(node, inData, depth);
    const list = node.items.map((item) => this.build(item, inData, depth + 1));
    const at = node.items.map((item, i) => [i, { key: start(item), value: start(item) }] as const);
    this.offsets.set(list, new Map(at));
    return list;
  }

  #alias(alias: Alias, inData: boolean, depth: number): Value {
    if (!this.#targets.has(alias)) this.#targets.set(alias, this.#anchors.get(alias.source));
    const target = this.#targets.get(alias);
    if (!target) {
      const fix = 'Define the anchor above with "&", or quote text that starts with "*".';
      return this.#fault("syntax", alias, "This alias has no anchor before it", fix);
    }
    if (this.#within.includes(alias)) {
      const [message, fix] = ["This alias refers to itself", "Write the value out."];
      throw new PastLimit({ kind: "too_large", offset: start(alias), message, fix });
    }
    this.#within.push(alias);
    const value = this.build(target, inData, depth);
    this.#within.pop();
    return value;
  }

  #charge(node: Node): void {
    this.#aliased.text += isScalar(node) ? node.source?.length ?? 0 : 0;
    if (++this.#aliased.values <= MAX_ALIAS_VALUES && this.#aliased.text <= MAX_ALIAS_TEXT) return;
    throw new PastLimit({
      kind: "too_large",
      offset: start(this.#within[0]),
      message: `Aliases expand to more than ${formatCount(MAX_ALIAS_VALUES)} values or 32 MB`,
      fix: "Use fewer aliases inside anchored values.",
    });
  }

  #map(node: YAMLMap, inData: boolean, depth: number): ValueMap {
    const entries = new Map<string, Value>();
    const at = new Map<PropertyKey, Offsets>();
    const own = new Set<string>();
    for (const { key, value } of node.items) {
      if (!isScalar(key)) {
        this.#fault("syntax", key, "A key must be plain text", 'Quote text that starts with "{".');
        continue;
      }
      const name = key.source ?? "";
      const { dataKeys, listKeys } = this.reading;
      const leftEmpty = !inData && listKeys?.has(name) && isScalar(value) && value.source === "";
      const built = leftEmpty && value.value === null
        ? []
        : this.build(value, inData || !!dataKeys?.has(name), depth + 1);
      if (name === "<<" && key.type === "PLAIN") {
        for (const [name, item, offsets] of this.#merged(built, key)) {
          if (entries.has(name)) continue;
          entries.set(name, item);
          at.set(name, offsets);
        }
      } else if (own.has(name)) {
        this.#fault("duplicate_key", key, `The key ${quote(name)} appears twice`, "Remove one.");
      } else {
        own.add(name);
        entries.set(name, built);
        at.set(name, { key: start(key), value: start(built === null ? key : value) });
      }
    }
    const map = Object.fromEntries(entries);
    this.offsets.set(map, at);
    return map;
  }

  *#merged(value: Value, key: Scalar): Generator<[string, Value, Offsets]> {
    for (const map of Array.isArray(value) ? value : [value]) {
      if (isValueMap(map)) {
        for (const name in map) yield [name, map[name], this.offsets.get(map)!.get(name)!];
      } else this.#fault("syntax", key, '"<<" merges only maps', "Give it an alias of a map.");
    }
  }

  #scalar(node: Scalar, inData: boolean): Value {
    const { value, source = "" } = node as Scalar<Value>;
    if (value === null || node.type !== "PLAIN" || node.tag) return value;
    if (this.reading.asTyped) return source;
    // Outside data, the schema settles it, unless both readings are numbers.
    const others = inData || typeof value === "bigint" ? otherSpellings(source, value) : undefined;
    if (others && (inData || others.length > 1)) {
      const other = `${others.join(" or ")} for the ${
        /^[a-z]/.test(others[0]) ? "boolean" : "number"
      }`;
      const message = `Unquoted ${source} means different things in YAML 1.1 and 1.2`;
      this.#fault("ambiguous_value", node, message, `Write "${source}" for text, or ${other}.`);
    }
    const meant = inData && withSeconds(source);
    if (meant) {
      const fix = `Write "${source}" for text, or ${meant} for the timestamp.`;
      this.#fault("ambiguous_value", node, `Without seconds, ${source} is text to YAML`, fix);
    }
    const time = typeof value === "string" ? timeOf(source) : undefined;
    if (time !== null) return time ?? value;
    const fix = "Correct it, or quote it if it is text.";
    this.#fault("invalid_value", node, `${source} is not a real date or time`, fix);
    return value;
  }

  #fault(kind: string, node: unknown, message: string, fix: string): null {
    this.faults.push({ kind, offset: start(node), message, fix });
    return null;
  }
}

function start(node: unknown): number {
  return (node as Node | null)?.range?.[0] ?? 0;
}
