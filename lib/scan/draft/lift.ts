// Turns proposed rules into the lines of a model. What has no line becomes a check of its own.

import { nameWords } from "../../evidence/personal.ts";
import { nodes, type Population, rels } from "../../graph/population.ts";
import type { Value, ValueMap } from "../../values/value.ts";
import type { Extension } from "./link_habits.ts";
import { type Block, emptyBlock, extend, freeName, type Outline } from "./outline.ts";
import { definedOf, PropertyLine } from "./property_line.ts";
import {
  type Found,
  needsOwnCheck,
  optionsOf,
  placeKey,
  type Proposal,
  reasonOf,
  ruleOf,
} from "./proposal.ts";
import { type Selection, uniqueOf } from "./select.ts";

/** An outline of the `wanted` among a selection's proposals. */
export function lift(selection: Selection, wanted: Proposal[]): Outline {
  const lifter = new Lifter(selection);
  for (const own of Map.groupBy(wanted, (it) => placeKey(it.population)).values()) lifter.add(own);
  return lifter.finish();
}

class Lifter {
  #outline: Outline = {
    nodes: new Map(),
    relationships: new Map(),
    conformance: [],
    competency: [],
  };
  /** The ids of the checks so far. A label and a type may have one name, and so make one id. */
  #ids = new Set<string>();
  #byProperty: Map<string, Proposal[]>;
  #lapsesByProperty: Map<string, Found[]>;
  /** What can be placed only once every label and type has its other lines. */
  #extensions: Extension[] = [];
  #degrees: Proposal[] = [];

  constructor(private readonly selection: Selection) {
    const placeOf = (it: Proposal): string => placeKey(it.population, optionsOf(it).property);
    this.#byProperty = Map.groupBy(selection.proposals, placeOf);
    this.#lapsesByProperty = Map.groupBy(selection.lapses, placeOf);
  }

  /** Adds all that is wanted of one label or type. */
  add(proposals: Proposal[]): void {
    const [{ population }] = proposals;
    if (population.name === undefined) return proposals.forEach((it) => this.#addCheck(it));
    const { key, show } = this.selection.namings.get(placeKey(population)) ?? {};
    const keyed = key && proposals.find((it) => uniqueOf(it)?.join() === key.join());
    const hasKey = keyed !== undefined && this.#addHead(population, keyed, "key", { key: key! });
    if (show) {
      this.#block(population).head.set("show", { value: show, reasons: ["names offenders"] });
    }

    const rest = proposals.filter((it) => !hasKey || it !== keyed);
    for (const [property, own] of Map.groupBy(rest, (it) => optionsOf(it).property as string)) {
      if (property === undefined) own.forEach((it) => this.#addOther(it));
      else this.#addProperty(population, property, own, hasKey && key!.includes(property));
    }
  }

  finish(): Outline {
    for (const proposal of this.#degrees) {
      if (!this.#addDegree(proposal)) this.#addCheck(proposal);
    }
    for (const extension of this.#extensions) this.#addExtension(extension);
    return this.#outline;
  }

  #addProperty(population: Population, name: string, wanted: Proposal[], isKey: boolean): void {
    const place = placeKey(population, name);
    const lapses = this.#lapsesByProperty.get(place) ?? [];
    const line = new PropertyLine(this.#byProperty.get(place)!, lapses, isKey);
    const claim = (suffix: string): boolean => this.#claim(population, `${name}.${suffix}`);
    for (const proposal of line.inOrder(wanted)) {
      if (line.add(proposal, claim)) continue;
      this.#addCheck(proposal, line.narrowing(proposal), line.isTransient(proposal));
    }
    const written = line.finish();
    if (written) this.#block(population).properties.set(name, written);
  }

  #addOther(proposal: Proposal): void {
    if ("parent" in proposal) this.#extensions.push(proposal as Extension);
    else if (needsOwnCheck(proposal)) this.#addCheck(proposal);
    else if (ruleOf(proposal) === "cardinality") this.#degrees.push(proposal);
    else if (!this.#addLine(proposal)) this.#addCheck(proposal);
  }

  #addLine(proposal: Proposal): boolean {
    const { population, topic, assertion } = proposal;
    const { condition, allowed, properties } = optionsOf(proposal);
    switch (ruleOf(proposal)) {
      case "assert": {
        const name = freeName(nameWords(topic).join("-"), (it) => !this.#claim(population, it));
        this.#block(population).asserts.set(name, {
          value: "allow_empty" in assertion ? { condition, allow_empty: true } : condition,
          reasons: [reasonOf(proposal)],
        });
        return true;
      }
      case "rel_endpoints": {
        const pairs = allowed as ValueMap[];
        return this.#addHead(
          population,
          proposal,
          "ends",
          pairs.length === 1 ? pairs[0] : { ends: pairs },
        );
      }
      case "no_duplicate_rels": {
        const unique = (properties as Value[] | undefined)?.length ? { properties } : true;
        return this.#addHead(population, proposal, "unique", { unique });
      }
      default:
        return false;
    }
  }

  #addExtension(extension: Extension): void {
    const { population, parent } = extension;
    if (!this.#claim(population, "extends")) return this.#addCheck(extension);
    // The parent must be in the model, even if nothing else is said of it.
    this.#block(nodes(parent));
    extend(this.#block(population), { value: parent, reasons: [reasonOf(extension)] });
  }

  // `per_from` counts for the label in `from`, so it needs that to be the proposal's.
  #addDegree(proposal: Proposal): boolean {
    const { from_label, rel_type, direction, exactly, min, max, ...others } = optionsOf(proposal);
    if (direction === "any" || Object.keys(others).length > 0) return false;
    const end = direction === "in" ? "to" : "from";
    const block = this.#outline.relationships.get(rel_type as string);
    if (block?.head.get(end)?.value !== from_label) return false;
    const bounds = (min ?? max) == null ? exactly ?? 1n : definedOf({ min, max });
    const key = `per_${end}`;
    return this.#addHead(rels(rel_type as string), proposal, key, { [key]: bounds });
  }

  #addHead(population: Population, proposal: Proposal, suffix: string, keys: ValueMap): boolean {
    if (!this.#claim(population, suffix)) return false;
    Object.entries(keys).forEach(([key, value], index) => {
      const reasons = index === 0 ? [reasonOf(proposal)] : [];
      this.#block(population).head.set(key, { value, reasons });
    });
    return true;
  }

  #addCheck(proposal: Proposal, narrowing: ValueMap = {}, allowEmpty = false): void {
    const { population, property = "", topic, assertion, tolerance } = proposal;
    const stem = [population.name ?? "graph", property, topic].flatMap(nameWords).join("-");
    const id = freeName(stem, (it) => this.#ids.has(it));
    this.#ids.add(id);
    const reasons = [reasonOf(proposal)];
    if ("query" in assertion) {
      this.#outline.competency.push({ value: definedOf({ id, ...assertion, tolerance }), reasons });
      return;
    }
    const { show } = this.selection.namings.get(placeKey(population)) ?? {};
    const value = definedOf({
      id,
      ...assertion,
      with: { ...assertion.with, ...narrowing, ...definedOf({ of_type: assertion.with.of_type }) },
      allow_empty: assertion.allow_empty ?? (allowEmpty || undefined),
      tolerance,
      show,
    });
    this.#outline.conformance.push({ value, reasons });
  }

  #claim(population: Population, suffix: string): boolean {
    const id = `${population.name}.${suffix}`;
    if (this.#ids.has(id)) return false;
    this.#ids.add(id);
    return true;
  }

  #block({ kind, name }: Population): Block {
    const blocks = kind === "node" ? this.#outline.nodes : this.#outline.relationships;
    return blocks.getOrInsertComputed(name!, emptyBlock);
  }
}
