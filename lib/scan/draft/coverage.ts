// Whether a check that a person approved already says what a scan would propose.

import { tolerates } from "../../checks/tolerance.ts";
import { personalNameId } from "../../evidence/personal.ts";
import { nodes, type Population } from "../../graph/population.ts";
import type {
  Check,
  CompetencyCheck,
  ConformanceCheck,
  Tolerance,
} from "../../project/definitions.ts";
import { valueKey } from "../../values/compare.ts";
import { TimeValue, type Value } from "../../values/value.ts";
import { epochNanos } from "../../values/time.ts";
import type { LabelTree } from "../labels.ts";
import type { Observation } from "../observation.ts";
import { checkedBy, isHarmful } from "./lapses.ts";
import { isFinding, optionsOf, placeKey, ruleOf, whereOf } from "./proposal.ts";

type Options = Record<string, unknown>;
type Tolerant = { tolerance?: Tolerance };

/** A rule with its options. */
interface Use {
  rule: string;
  options: Options;
}

/** The options that say where a rule applies, or what it leaves to other checks. */
const SCOPE = ["label", "from_label", "optional", "of_type", "except", "may_be_padded"];

/** The rules that can fail on the text of a value alone. */
const TEXT_RULES = ["value_not_in_set", "property_format", "text_form"];
/** The options by which a pack's rule says what it examines. */
const READ_BY_PACK = /_label$|(name|embedding)_property$/;

/** The approved checks of a project, for asking what they cover. */
export class Coverage {
  #rules: Map<string, ConformanceCheck[]>;
  #ofPacks: ConformanceCheck[];
  #queries: Map<string, CompetencyCheck[]>;
  /** Whether an anomalies check already watches the whole graph. */
  readonly watchesAnomalies: boolean;

  constructor(approved: Check[], private readonly labels: LabelTree) {
    const rules = approved.filter((check) => check.kind === "conformance");
    this.#rules = Map.groupBy(rules, (check) => placeKey(populationOf(check)));
    this.#ofPacks = rules.filter(({ rule }) => rule.pack !== undefined);
    this.#queries = Map.groupBy(
      approved.filter((it) => it.kind === "competency"),
      (it) => it.query,
    );
    this.watchesAnomalies = approved.some(watchesWholeGraph);
  }

  /** Whether each offender of an observation fails an approved check, or is excused by one. */
  covers(observation: Observation): boolean {
    const { assertion, population } = observation;
    if (!assertion) return this.#findsPersonalData(observation);
    const reports = (check: Tolerant): boolean => !letsLapsePass(check, observation);
    if ("query" in assertion) return this.#queries.get(assertion.query)?.some(reports) ?? false;
    const wanted = { rule: assertion.check, options: assertion.with };
    if (this.#ofPacks.filter(reports).some((check) => isSamePackCheck(check, wanted))) return true;
    return this.#checksOn(population).filter(reports).some((check) => {
      const approved = { rule: check.rule.name, options: check.options };
      // What a person has narrowed or loosened is not drafted again, unless a defect escapes it.
      if (!isFinding(observation) && isSameLine(approved, wanted)) return true;
      const isAsWide = check.where === undefined || check.where === whereOf(observation);
      return isAsWide && implies(approved, wanted);
    });
  }

  // A finding of personal data has no check of its own, but a PII rule may report the same.
  #findsPersonalData({ population, property = "", basis }: Observation): boolean {
    if (typeof basis === "string" || basis.kind !== "personal_data") return false;
    const rule = personalNameId(property) ? "pii_name_match" : "pii_value_match";
    const everywhere = this.#rules.get(placeKey(nodes())) ?? [];
    return [...everywhere, ...this.#checksOn(population)].some((check) =>
      check.rule.name === rule && check.where === undefined &&
      ["patterns", "properties", "sample_size"].every((it) => check.options[it] == null)
    );
  }

  // Those on the label itself, and on the labels that all its nodes also have.
  #checksOn(population: Population): ConformanceCheck[] {
    return [population, ...this.labels.around(population)]
      .flatMap((it) => this.#rules.get(placeKey(it)) ?? []);
  }
}

/** Whether two observations would be one line of a model, as two types of one property would. */
export function lineKey(observation: Observation, population = observation.population): string {
  const use = { rule: ruleOf(observation) ?? observation.topic, options: optionsOf(observation) };
  return placeKey(population, topicOf(use));
}

// No run tells of a lapse that stays within its tolerance, so a scan goes on listing it.
function letsLapsePass({ tolerance }: Tolerant, { basis }: Observation): boolean {
  if (!tolerance || typeof basis === "string" || isHarmful(basis)) return false;
  return tolerates(tolerance, basis.offenders.count, checkedBy(basis));
}

function populationOf({ rule, options }: ConformanceCheck): Population {
  return rule.population(options) ?? nodes();
}

// A pack's check that reads the same labels and properties has settled what should be found there,
// however a person tuned the rest of it.
function isSamePackCheck({ rule, options, where }: ConformanceCheck, wanted: Use): boolean {
  const read = Object.keys(wanted.options).filter((key) => READ_BY_PACK.test(key));
  return rule.name === wanted.rule && where === undefined &&
    read.every((key) => options[key] === wanted.options[key]);
}

function watchesWholeGraph(check: Check): boolean {
  return check.kind === "anomalies" && Object.values(check.target).every((it) => it == null);
}

// What a rule speaks of, without what it says of that.
function topicOf({ rule, options }: Use): unknown[] {
  if (rule === "cardinality") return [rule, options.rel_type, options.direction];
  if (rule === "uniqueness") return [rule, keyOf(options)];
  return [rule, options.property, options.form, options.condition];
}

function isSameLine(a: Use, b: Use): boolean {
  return JSON.stringify(topicOf(a)) === JSON.stringify(topicOf(b));
}

function keyOf({ property, properties }: Options): string[] {
  return (properties ?? [property]) as string[];
}

function implies(approved: Use, wanted: Use): boolean {
  const { options: has } = approved;
  const { options: wants } = wanted;
  if (wanted.rule === "uniqueness") {
    return ["key", "uniqueness"].includes(approved.rule) && isSubset(keyOf(has), keyOf(wants));
  }
  if (wanted.rule === "completeness" && approved.rule === "key") {
    return isSubset([wants.property], keyOf(has));
  }
  if (wanted.rule === "rel_direction" && approved.rule === "rel_endpoints") {
    const allowed = has.allowed as Options[];
    return !allowed.some(({ from, to }) => from === wants.to_label && to === wants.from_label);
  }
  if (wanted.rule === "no_orphans" && approved.rule === "cardinality") {
    return degreeBounds(has).min > 0;
  }
  if (has.property !== wants.property) return false;
  if (approved.rule === wanted.rule) return isAsStrict(approved.rule, has, wants);
  return TEXT_RULES.includes(wanted.rule) && judgesText(approved, wanted);
}

function isAsStrict(rule: string, has: Options, wants: Options): boolean {
  switch (rule) {
    case "property_type":
      // A person who chose another type has settled what it should be.
      return true;
    case "property_format":
      return true;
    case "value_not_in_set":
      return isSubset(wants.values as Value[], has.values as Value[]);
    case "no_duplicate_rels":
      return isSubset(has.properties as Value[], (wants.properties ?? []) as Value[]);
    case "value_range":
      return isNotBelow(has.min, wants.min) && isNotAbove(has.max, wants.max);
    case "cardinality": {
      const approved = degreeBounds(has);
      const wanted = degreeBounds(wants);
      return isSameLine({ rule, options: has }, { rule, options: wants }) &&
        approved.min >= wanted.min && approved.max <= wanted.max;
    }
    default:
      return Object.keys(wants).filter((key) => !SCOPE.includes(key))
        .every((key) => spelling(has[key]) === spelling(wants[key]));
  }
}

// Another rule that says what a property's text may be.
function judgesText(approved: Use, wanted: Use): boolean {
  // Each value is either one that a person listed, or an offender.
  if (approved.rule === "value_in_set") return true;
  // Any text fails a type that is not text, unless it is excepted.
  if (approved.rule === "property_type") {
    const { type, except } = approved.options;
    const values = (wanted.options.values ?? []) as Value[];
    return !/string|list/.test(type as string) && !except &&
      values.every((it) => typeof it === "string");
  }
  if (approved.rule !== "property_format") return false;
  if (wanted.rule === "text_form") return SHAPES.includes(wanted.options.form as string);
  const values = wanted.options.values as Value[];
  return values.every((value) => rejects(approved.options.regex as string, value));
}

/** The forms that only guess at the shape which a `format` states. */
const SHAPES = ["email", "url", "uuid", "date", "number", "words"];

// A regex that only Java reads cannot be tried here, so it covers nothing.
function rejects(regex: string, value: Value): boolean {
  try {
    return typeof value === "string" && !new RegExp(`^(?:${regex})$`, "u").test(value);
  } catch {
    return false;
  }
}

function degreeBounds({ exactly, min, max }: Options): { min: number; max: number } {
  if (min == null && max == null) return { min: Number(exactly ?? 1), max: Number(exactly ?? 1) };
  return { min: Number(min ?? 0), max: Number(max ?? Infinity) };
}

function isNotBelow(bound: unknown, wanted: unknown): boolean {
  return wanted == null || bound === wanted || magnitudeOf(bound) >= magnitudeOf(wanted);
}

function isNotAbove(bound: unknown, wanted: unknown): boolean {
  return wanted == null || bound === wanted || magnitudeOf(bound) <= magnitudeOf(wanted);
}

// NaN for no bound, which is neither above nor below any.
function magnitudeOf(bound: unknown): number {
  if (bound instanceof TimeValue) return Number(epochNanos(bound));
  if (bound === "now" || bound === "today") return Date.now() * 1e6;
  return bound == null ? NaN : Number(bound);
}

function isSubset(some: unknown[], all: unknown[]): boolean {
  const known = new Set(all.map(spelling));
  return some.every((it) => known.has(spelling(it)));
}

function spelling(value: unknown): string {
  return valueKey((value ?? null) as Value);
}
