// How stored values are shown. Whatever is read from a database passes through here first.

import { isExact } from "../results/outcome/withheld.ts";
import type { ShownParts } from "../results/outcome/offenders.ts";
import { isJsonMap, isRawNumber, type Json, type JsonMap, toJson } from "../values/json.ts";
import { escapeControls, formatCount } from "../values/text.ts";
import {
  GraphNode,
  GraphPath,
  GraphRel,
  isMap,
  type Value,
  type ValueMap,
} from "../values/value.ts";
import { Excerpt, TEXT_SEARCHED } from "./excerpt.ts";
import { mendedAddresses } from "./broken_emails.ts";
import { isHeldSecret, isSecretSetting, namesSettingValue } from "./holders.ts";
import { freeKey, hasSensitiveKey, shapeOf } from "./mask.ts";
import { Origin } from "./origin/origin.ts";
import { isSensitiveName, isSensitiveValue } from "./personal.ts";
import { chanceLayouts, personalSpans, textToJudge } from "./personal_formats.ts";
import type { Secrets } from "./secrets.ts";

const TEXT_LIMIT = 200;
const LIST_LIMIT = 16;
const MAP_LIMIT = 100;
/** About how many characters one value may take, however its lists and maps nest. */
const VALUE_LIMIT = 30_000;
/** What each item counts towards that, beside its text. */
const ITEM_COST = 20;
const MAX_DEPTH = 32;

/** How stored data is shown. */
export interface ShowOptions {
  /** Shows values that look personal or secret as they are. */
  reveal?: boolean;
  /** Collects the names of the columns and properties that were masked. */
  masked?: Set<string>;
  /** Collects the names of those that were cut. */
  cut?: Set<string>;
  /** What is known of the check that the values are shown for. */
  secrets?: Secrets;
  /** The labels, the type or the table that the values are stored under. */
  owners?: readonly string[];
  /** Where each column came from. Set by {@linkcode forColumns}. */
  origins?: ReadonlyMap<string, Origin>;
  /** By name, the layouts that pass a check digit only by chance. Set by {@linkcode amongRows}. */
  chance?: ReadonlyMap<string, ReturnType<typeof chanceLayouts>>;
}

/** The options for showing the rows of a check's query, once its columns are known. */
export function forColumns<T extends ShowOptions>(options: T, columns: readonly string[]): T {
  return { ...options, origins: options.secrets?.originsOf(columns) };
}

/** The options for showing some of these rows. A barcode is told from a card by those around it. */
export function amongRows<T extends ShowOptions>(options: T, rows: readonly ValueMap[]): T {
  const cells = Map.groupBy(rows.flatMap((row) => Object.entries(row)), ([name]) => name);
  const chance = new Map(
    [...cells].map(([name, all]) => [name, chanceLayouts(all.map(([, value]) => value))]),
  );
  return { ...options, chance };
}

/** Whether a column's values are masked for where they came from. */
export function isSecretColumn(name: string, { origins }: ShowOptions): boolean {
  return (origins?.get(name) ?? Origin.plain) >= Origin.anyPart;
}

/**
 * Stored data, fit to show: long text and lists are cut, a vector becomes its type and length,
 * control characters are escaped, and what is personal or secret keeps only its shape. `name` is the
 * property or column that the value came from.
 */
export function show(value: Value, name: string, options: ShowOptions = {}): Json {
  return new Display(options).column(value, name);
}

/**
 * {@linkcode show} for one property of an element or, with no `name`, for a map of several. Its
 * `others` may say what they hold.
 */
export function showAmong(
  others: ValueMap,
  value: Value,
  name: string,
  options: ShowOptions,
): Json {
  const display = new Display(options);
  return name === "" && isMap(value)
    ? display.row(value, others)
    : display.column(value, name, others);
}

/** {@linkcode show} for a row or the properties of an element. */
export function showMap(map: ValueMap, options: ShowOptions = {}): JsonMap {
  return new Display(options).row(map);
}

/** Whether {@linkcode show} gives a value whole and unmasked. */
export function showsWhole(value: Value, name: string, options: ShowOptions = {}): boolean {
  const withheld = new Set<string>();
  show(value, name, { ...options, masked: withheld, cut: withheld });
  return withheld.size === 0;
}

/** Whether a property's value would be shown whole on any member, whatever else that member has. */
export function showsOnAnyMember(value: Value, name: string, owners: string[]): boolean {
  return !namesSettingValue(name) && showsWhole(value, name, { owners });
}

/**
 * The `key` and `value` of an offender. If either was masked or cut, or only looks so, the lists
 * `masked` and `cut` say which was.
 */
export function showParts(
  parts: { key(options: ShowOptions): JsonMap; value(options: ShowOptions): Json },
  options: ShowOptions,
): ShownParts {
  const shown: ShownParts = { key: {}, value: null };
  const withheld = { masked: [] as string[], cut: [] as string[] };
  let looksWithheld = false;
  for (const part of ["key", "value"] as const) {
    const names = { masked: new Set<string>(), cut: new Set<string>() };
    const json = parts[part]({ ...options, ...names });
    Object.assign(shown, { [part]: json });
    looksWithheld ||= hasMarks(json);
    for (const how of ["masked", "cut"] as const) {
      if (names[how].size > 0) withheld[how].push(part);
      for (const name of names[how]) options[how]?.add(name);
    }
  }
  const isNoted = looksWithheld || withheld.masked.length + withheld.cut.length > 0;
  return isNoted ? { ...shown, ...withheld } : shown;
}

function hasMarks(json: Json): boolean {
  if (typeof json === "string") return !isExact(json);
  return (Array.isArray(json) || isJsonMap(json)) && Object.values(json).some(hasMarks);
}

/** Whether text has a personal or secret format, or would have but for a slip in an email address. */
function looksPersonal(text: string, chance?: ReadonlySet<string>): boolean {
  if (personalSpans(text, chance).length > 0) return true;
  return mendedAddresses(text).some((mended) => personalSpans(mended, chance).length > 0);
}

/** Where in a row a value is. */
interface Place {
  /** The nearest column, property or key. */
  name: string;
  /** Whether it is masked for its origin, for its own `name`, or only if it looks personal. */
  rule: "origin" | "name" | "format";
  depth: number;
  /** The labels or the type of the element that it is a property of. */
  owners?: readonly string[];
}

/** Shows one value or row, within one limit of size. */
class Display {
  #room = VALUE_LIMIT;

  constructor(private readonly options: ShowOptions) {}

  row(row: ValueMap, others?: ValueMap): JsonMap {
    const all = others ? { ...others, ...row } : row;
    const place: Place = { name: "", rule: "format", depth: 0 };
    return this.#entries(row, place, (value, name) => this.column(value, name, all));
  }

  column(value: Value, name: string, row: ValueMap = {}): Json {
    const rule = this.#ruleOfColumn(value, name, row);
    return this.#value(value, { name, rule, depth: 0, owners: this.options.secrets?.holders });
  }

  #ruleOfColumn(value: Value, name: string, row: ValueMap): Place["rule"] {
    const { origins, secrets, owners = secrets?.owners } = this.options;
    const origin = origins?.get(name);
    if (origin === Origin.summary) return "format";
    const isSecret = isSecretColumn(name, this.options) &&
      !(isSensitiveName(name) && secrets?.rulesOut(value));
    if (isSecret || isHeldSecret(owners, name) || isSecretSetting(row, name)) return "origin";
    // The column `email.id` is named after its variable too, which says nothing of the property.
    const isPlainProperty = origin === Origin.plain && secrets?.isCypher && /^\w+\.\w+$/.test(name);
    return isPlainProperty ? "format" : "name";
  }

  #value(value: Value, place: Place): Json {
    this.#room -= ITEM_COST;
    if (value === null || typeof value === "boolean") return value;
    if (place.depth > MAX_DEPTH) return this.#noteCut(place, "…");
    if (value instanceof GraphPath) return this.#value(value.elements, place);
    if (value instanceof GraphNode || value instanceof GraphRel) {
      // Only a virtual one, which a function made of anything, has a negative id.
      const rule = value.id.startsWith("-") ? place.rule : "format";
      const owners = value instanceof GraphNode ? value.labels : [value.type];
      const properties = this.#map(value.properties, { ...place, rule, owners });
      return { ...toJson(value) as JsonMap, properties };
    }
    if (isMap(value)) return this.#map(value, place);
    const start = value instanceof Excerpt ? value.start : value;
    const whole = value instanceof Excerpt ? value.length : undefined;
    if (start instanceof Uint8Array) {
      return this.#noteCut(place, `<${formatCount(whole ?? start.length)} bytes>`);
    }
    if (Array.isArray(start)) return this.#list(start, whole ?? start.length, place);
    return this.#scalar(start, whole, place);
  }

  #list(items: Value[], length: number, place: Place): Json {
    const isNumber = (item: Value): boolean => typeof item === "number" || typeof item === "bigint";
    if (length > LIST_LIMIT && items.every(isNumber)) {
      const type = typeof items[0] === "number" ? "floats" : "integers";
      return this.#noteCut(place, `<list of ${length} ${type}>`);
    }
    const shown: Json[] = [];
    for (const item of items.slice(0, LIST_LIMIT)) {
      if (this.#room > 0) shown.push(this.#value(item, { ...place, depth: place.depth + 1 }));
    }
    const more = length - shown.length;
    if (more > 0) shown.push(this.#noteCut(place, `… (${formatCount(more)} more)`));
    return shown;
  }

  #map(map: ValueMap, place: Place): JsonMap {
    const isSecret = place.rule === "origin" ||
      (place.rule === "name" && isSensitiveName(place.name));
    const inner: Place = { ...place, rule: isSecret ? "origin" : "name", depth: place.depth + 1 };
    return this.#entries(map, inner, (value, key) => {
      const name = this.#masksKey(key, inner) ? place.name : key;
      // A key that is masked must still decide for its value.
      const isKeyed = name !== key && isSensitiveName(key);
      const isHeld = isHeldSecret(place.owners, key) || isSecretSetting(map, key);
      const rule = isKeyed || isHeld ? "origin" : inner.rule;
      return this.#value(value, { ...inner, name, rule });
    });
  }

  #entries(map: ValueMap, place: Place, showEntry: (value: Value, key: string) => Json): JsonMap {
    const entries = Object.entries(map);
    const shown = new Map<string, Json>();
    for (const [key, value] of entries.slice(0, MAP_LIMIT)) {
      // A row keeps its columns, however much the first of them takes.
      if (this.#room <= 0 && place.depth > 0) break;
      const text = this.#text(key, key.length, this.#masksKey(key, place), place);
      shown.set(freeKey(shown, text), showEntry(value, key));
    }
    const more = entries.length - shown.size;
    if (more > 0) shown.set("…", this.#noteCut(place, `${more} more`));
    return Object.fromEntries(shown);
  }

  // Keys may be data too, as those of `json_object_agg(email, id)` are.
  #masksKey(key: string, { rule, depth }: Place): boolean {
    const { reveal, secrets } = this.options;
    if (reveal || depth === 0 || secrets?.spells(key)) return false;
    return rule === "origin" || looksPersonal(key.slice(0, TEXT_SEARCHED));
  }

  #scalar(value: Value, length: number | undefined, place: Place): Json {
    const json = toJson(value);
    const text = typeof json === "string" ? json : JSON.stringify(json);
    const masks = !this.options.reveal && this.#isSensitive(value, place);
    if (!masks && typeof json !== "string" && text.length <= TEXT_LIMIT) return json;
    return this.#text(text, length ?? text.length, masks, place);
  }

  #isSensitive(value: Value, { name, rule }: Place): boolean {
    if (rule === "origin" || (rule === "name" && isSensitiveValue(name, value))) return true;
    const text = textToJudge(value)?.slice(0, TEXT_SEARCHED).trim();
    if (text === undefined) return false;
    return looksPersonal(text, this.options.chance?.get(name)) ||
      hasSensitiveKey(text.slice(0, TEXT_LIMIT));
  }

  #text(text: string, length: number, masks: boolean, place: Place): string {
    const start = text.slice(0, TEXT_LIMIT).toWellFormed();
    this.#room -= start.length;
    if (masks) this.options.masked?.add(place.name);
    const kept = length > TEXT_LIMIT ? start : text;
    const shown = escapeControls(masks ? shapeOf(start) : kept);
    if (length <= TEXT_LIMIT) return shown;
    return this.#noteCut(place, `${shown}… (${formatCount(length)} characters)`);
  }

  #noteCut({ name }: Place, shown: string): string {
    this.options.cut?.add(name);
    return shown;
  }
}

/** Shown data on one line, as people would type it: `{number: "O-17", total: 2.0}`. */
export function formatJson(json: Json): string {
  if (Array.isArray(json)) return `[${json.map(formatJson).join(", ")}]`;
  if (isRawNumber(json)) return json.rawJSON;
  if (isJsonMap(json)) {
    const entries = Object.entries(json).map(([key, item]) => `${key}: ${formatJson(item)}`);
    return escapeControls(`{${entries.join(", ")}}`);
  }
  return typeof json === "string" ? `"${escapeControls(json)}"` : String(json);
}
