// Writes what is proposed for one property as one line of a model.

import { misfitsOf } from "../../project/model/properties.ts";
import type { Value, ValueMap } from "../../values/value.ts";
import type { Reasoned } from "./outline.ts";
import { LOADER_PLACEHOLDERS } from "./property_habits.ts";
import {
  findsPlaceholders,
  type Found,
  isFinding,
  needsOwnCheck,
  optionsOf,
  type Proposal,
  reasonOf,
  ruleOf,
  whereOf,
} from "./proposal.ts";

/** One part of a line: how its check's id ends, and the keys that write it. */
interface Clause {
  suffix: string;
  keys: ValueMap;
}

/** The rules that a model narrows to the values which no other clause is about. */
const NARROWED = [
  "value_not_in_set",
  "text_form",
  "property_format",
  "value_range",
];
const TEXT_RULES = ["text_form", "property_format"];
/** A second spelling is otherwise sound, so no other check need pass over it. */
const SPELLINGS = ["case_variants", "spelling_variants"];

/** The order in which a line's keys are written. */
const KEY_ORDER = ["type", "unique", "text", "format", "min", "max", "not_in"];

/** One property's line, as it is built up. */
export class PropertyLine {
  #keys: ValueMap = {};
  #isRequired: boolean;
  #added: Proposal[] = [];
  /** The proposals that narrow the others: its type, forbidden values, and `trimmed`. */
  #type?: Proposal;
  #forbidden?: Proposal;
  #trimmed?: Proposal;

  /** `all` is what is proposed for it, including what approved checks cover. */
  constructor(all: Proposal[], private readonly lapses: Found[], isKey: boolean) {
    const narrowing = lapses.filter(({ basis }) => !SPELLINGS.includes(basis.kind));
    const plain = [...all, ...narrowing].filter((it) => !whereOf(it));
    this.#isRequired = isKey;
    this.#type = plain.find((it) => ruleOf(it) === "property_type");
    const forbidding = plain.filter((it) => ruleOf(it) === "value_not_in_set" && isFinding(it));
    this.#forbidden = forbidding.find(findsPlaceholders) ?? forbidding[0];
    this.#trimmed = plain.find((it) => optionsOf(it).form === "trimmed");
  }

  /** The proposals in the order in which they must be added: those that narrow others first. */
  inOrder(proposals: Proposal[]): Proposal[] {
    const first = [this.#type, this.#forbidden, this.#trimmed];
    return [...new Set([...first, ...proposals])]
      .filter((it): it is Proposal => proposals.includes(it!));
  }

  /** Adds a proposal, unless the line would then check something else. `claim` reserves an id. */
  add(proposal: Proposal, claim: (suffix: string) => boolean): boolean {
    const clause = clauseOf(proposal);
    if (!clause || !this.#suits(proposal) || !this.#narrowsAlike(proposal)) return false;
    if (!claim(clause.suffix)) return false;
    const { text, ...keys } = clause.keys;
    Object.assign(this.#keys, keys);
    if (text) this.#keys.text = this.#keys.text ? [this.#keys.text, text].flat() : text;
    this.#isRequired ||= clause.suffix === "present";
    this.#added.push(proposal);
    return true;
  }

  /** The options with which a check outside the model leaves out what the line would. */
  narrowing(proposal: Proposal): ValueMap {
    const rule = ruleOf(proposal) ?? "";
    const except = this.#forbidden === proposal ? undefined : this.#forbidden;
    const excepted: ValueMap = except ? { except: optionsOf(except).values } : {};
    if (rule === "property_type") return excepted;
    if (!NARROWED.includes(rule) || rule === "value_not_in_set") return {};
    const type = this.#typeName;
    const isText = TEXT_RULES.includes(rule);
    const ofType = isText && !type?.startsWith("list") ? "string" : type;
    const mayBePadded = isText && this.#trimmed && optionsOf(proposal).form !== "trimmed";
    return {
      ...ofType ? { of_type: ofType } : {},
      ...excepted,
      ...mayBePadded ? { may_be_padded: true } : {},
    };
  }

  /** Whether a proposal is about values that are gone once the property has its proper type. */
  isTransient(proposal: Proposal): boolean {
    return !this.#suits(proposal);
  }

  /** The line as it is written. Undefined if nothing was added. */
  finish(): Reasoned | undefined {
    if (this.#added.length === 0) return undefined;
    const keys = { ...this.#keys };
    // Text takes the model's `placeholders`, unless it has a list of its own.
    if (keys.type === "string") {
      if (keys.not_in === LOADER_PLACEHOLDERS) delete keys.not_in;
      else keys.not_in = this.#ownList(keys.not_in as Value[] | undefined);
    }
    if (keys.type) keys.type = this.#isRequired ? keys.type : `${keys.type}?`;
    else if (this.#added.some((it) => ruleOf(it) === "completeness")) keys.type = "any";
    const written = KEY_ORDER.filter((key) => key in keys).map((key) => [key, keys[key]]);
    const value: Value = written.length === 1 && keys.type
      ? keys.type
      : Object.fromEntries(written);
    const findings = this.#added.filter(isFinding);
    return { value, reasons: (findings.length > 0 ? findings : this.#added).map(reasonOf) };
  }

  // The placeholders that were found are all that it holds, so the others can be forbidden as well.
  #ownList(found: Value[] = []): Value[] {
    const areAll = findsPlaceholders(this.#forbidden) && this.#added.includes(this.#forbidden!);
    return areAll ? [...new Set([...found, ...LOADER_PLACEHOLDERS])] : found;
  }

  get #typeName(): string | undefined {
    return this.#type && optionsOf(this.#type).type as string;
  }

  // Whether it holds placeholders that no clause forbids, and that would fail its type.
  get #hasKnownStrays(): boolean {
    const values = this.lapses.filter(findsPlaceholders)
      .flatMap((it) => optionsOf(it).values as Value[]);
    return values.some((it) =>
      typeof it === "string" ? this.#typeName !== "string" : this.#typeName !== "number"
    );
  }

  #suits(proposal: Proposal): boolean {
    return misfitsOf(clauseOf(proposal)?.keys ?? {}, this.#typeName).next().done!;
  }

  // A clause relies on those that narrow it being in the same line.
  #narrowsAlike(proposal: Proposal): boolean {
    const rule = ruleOf(proposal)!;
    if (rule === "property_type") return !this.#hasKnownStrays;
    if (!NARROWED.includes(rule) || !isFinding(proposal)) return true;
    const needed = rule === "value_not_in_set" ? [] : [this.#type, this.#forbidden];
    if (TEXT_RULES.includes(rule)) needed.push(this.#trimmed);
    if (optionsOf(proposal).of_type && !this.#type) return false;
    return needed.every((it) => !it || it === proposal || this.#added.includes(it));
  }
}

function clauseOf(proposal: Proposal): Clause | undefined {
  if (needsOwnCheck(proposal)) return undefined;
  const { property, type, values, regex, form, min, max } = optionsOf(proposal);
  if (property === undefined) return undefined;
  switch (ruleOf(proposal)) {
    case "completeness":
      return { suffix: "present", keys: {} };
    case "property_type":
      return { suffix: "type", keys: { type } };
    case "uniqueness":
      return { suffix: "unique", keys: { unique: true } };
    case "text_form":
      return { suffix: form as string, keys: { text: form } };
    case "property_format":
      return { suffix: "format", keys: { format: regex } };
    case "value_not_in_set":
      return { suffix: "not_in", keys: { not_in: values } };
    case "value_range":
      return { suffix: "range", keys: definedOf({ min, max }) };
  }
}

/** A map less its keys that have no value. */
export function definedOf(map: Record<string, Value | undefined>): ValueMap {
  return Object.fromEntries(Object.entries(map).filter(([, value]) => value != null)) as ValueMap;
}
