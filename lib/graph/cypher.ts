import { toJson } from "../values/json.ts";
import { isMap, TimeValue, type Value, type ValueMap } from "../values/value.ts";

/** A value that is sent beside the query text. */
class Parameter {
  constructor(
    readonly value: Value,
    readonly properties: readonly string[] = [],
    /** The user's name for it, if it is a variable of a suite. */
    readonly name?: string,
  ) {}
}

/** The names that we give to parameters. */
const OWN_NAME = /^p\d+$/;

/** A piece of Cypher. Build one with {@linkcode cypher}, so that no name or value becomes code. */
export class Cypher {
  constructor(readonly parts: readonly (string | Parameter)[]) {}

  /** The text, and the values of its placeholders. A value used twice is sent once. */
  compile(): { text: string; params: ValueMap } {
    const names = new Map<Value, string>();
    const named = new Map<string, Value>();
    const text = this.parts.map((part) => {
      if (typeof part === "string") return part;
      if (part.name !== undefined) return `$${claimName(named, part.name, part.value)}`;
      if (!names.has(part.value)) names.set(part.value, `p${names.size}`);
      return `$${names.get(part.value)}`;
    }).join("");
    const numbered = [...names].map(([value, name]) => [name, value]);
    return { text, params: Object.fromEntries([...numbered, ...named]) };
  }

  /** The same for two pieces only if they say the same. 1 is not 1.0, as it divides otherwise. */
  key(): string {
    const { text, params } = this.compile();
    return text + JSON.stringify(toJson(params));
  }

  /** For each bound value, the properties that {@linkcode valueOfProperties} said it belongs to. */
  properties(): Map<Value, string[]> {
    const byValue = new Map<Value, string[]>();
    for (const part of this.parts) {
      if (typeof part !== "string") byValue.getOrInsert(part.value, []).push(...part.properties);
    }
    return byValue;
  }
}

// A variable keeps its name, unless that is one of ours or stands for another value. In a scan that
// two suites share, their `$region`s may become `$region` and `$region_2`.
function claimName(taken: Map<string, Value>, name: string, value: Value): string {
  const isFree = (it: string): boolean =>
    !OWN_NAME.test(it) && (!taken.has(it) || Object.is(taken.get(it), value));
  let chosen = name;
  for (let number = 2; !isFree(chosen); number++) chosen = `${name}_${number}`;
  taken.set(chosen, value);
  return chosen;
}

/** Writes Cypher. A nested piece is spliced in; any other value is bound as a parameter. */
export function cypher(strings: TemplateStringsArray, ...values: (Cypher | Value)[]): Cypher {
  const parts: (string | Parameter)[] = [strings[0]];
  values.forEach((value, index) => {
    for (const part of (value instanceof Cypher ? value : bind(value)).parts) parts.push(part);
    parts.push(strings[index + 1]);
  });
  return new Cypher(parts);
}

/**
 * Binds a value that is compared with stored properties, and says with which. A result then masks
 * the parameter as it would mask them. The value may be a list, or a list of tuples:
 * `n.email IN ${valueOfProperties(emails, ["email"])}`.
 */
export function valueOfProperties(value: Value, properties: readonly string[]): Cypher {
  const parts = bind(value).parts.map((part) =>
    typeof part === "string" ? part : new Parameter(part.value, properties)
  );
  return new Cypher(parts);
}

/** Binds a suite's variable under its own name, which must be a plain word. */
export function valueOfVariable(value: Value, name: string): Cypher {
  const parts = bind(value).parts.map((part) =>
    typeof part === "string" ? part : new Parameter(part.value, [name], name)
  );
  return new Cypher(parts);
}

// Results store parameters as JSON. What JSON has no type for is built from text in the query, so
// that the stored query runs with the stored parameters.
function bind(value: Value): Cypher {
  if (!lacksJsonType(value)) return new Cypher([new Parameter(value)]);
  if (value instanceof TimeValue) return cypher`${raw(value.type)}(${value.text})`;
  if (Array.isArray(value)) return cypher`[${join(value.map(bind), ", ")}]`;
  if (isMap(value)) return mapOf(Object.keys(value), (key) => bind(value[key]));
  return cypher`toFloat(${String(value)})`;
}

function lacksJsonType(value: Value): boolean {
  if (Array.isArray(value)) return value.some(lacksJsonType);
  if (isMap(value)) return Object.values(value).some(lacksJsonType);
  return value instanceof TimeValue || (typeof value === "number" && !Number.isFinite(value));
}

/** Text that is already Cypher: our own keywords and numbers, or a guarded `where`. */
export function raw(text: string | number): Cypher {
  return new Cypher([String(text)]);
}

/**
 * A label, type or property name, quoted. The server decodes `\uXXXX` before it parses, so a
 * backslash is itself written that way; doubling it would change the name.
 */
export function id(name: string): Cypher {
  return raw(`\`${name.replaceAll("`", "``").replaceAll("\\", "\\u005C")}\``);
}

/** Pieces with a separator between them. */
export function join(pieces: readonly Cypher[], separator: string): Cypher {
  return new Cypher(pieces.flatMap((it, index) => index ? [separator, ...it.parts] : it.parts));
}

/** True when every condition is. */
export function allOf(conditions: readonly Cypher[]): Cypher {
  return conditions.length ? join(conditions, " AND ") : raw("true");
}

/** True when any condition is. */
export function anyOf(conditions: readonly Cypher[]): Cypher {
  return conditions.length ? cypher`(${join(conditions, " OR ")})` : raw("false");
}

/** True when a condition is false or null. */
export function isNotTrue(condition: Cypher): Cypher {
  return cypher`NOT coalesce(${condition}, false)`;
}

/** The same, in a form that the server neither reorders nor turns into another way to find rows. */
export function failsAsWritten(condition: Cypher): Cypher {
  return cypher`CASE WHEN ${condition} THEN false ELSE true END`;
}

/** A `WHERE` clause on its own line, or nothing when there is no condition. */
export function whereAll(conditions: readonly Cypher[]): Cypher {
  return conditions.length ? cypher`\nWHERE ${allOf(conditions)}` : raw("");
}

/** Which way a relationship points, seen from the node being checked. */
export type Direction = "out" | "in" | "any";

/** The rest of a pattern that starts at a node: `-[:TYPE]->(:Label)`. Both names are optional. */
export function link(direction: Direction, type?: string | null, label?: string | null): Cypher {
  return cypher`${arrow(direction, colon(type))}(${colon(label)})`;
}

/** A relationship in a pattern, with `inside` between its brackets: `-[:TYPE*0..3]->`. */
export function arrow(direction: Direction, inside: Cypher): Cypher {
  const left = raw(direction === "in" ? "<-" : "-");
  const right = raw(direction === "out" ? "->" : "-");
  return cypher`${left}[${inside}]${right}`;
}

/** `:Name`, or nothing. */
export function colon(name?: string | null): Cypher {
  return name == null ? raw("") : cypher`:${id(name)}`;
}

/** A map with an entry for each name. */
export function mapOf(names: readonly string[], value: (name: string) => Cypher): Cypher {
  return cypher`{${join(names.map((name) => cypher`${id(name)}: ${value(name)}`), ", ")}}`;
}
