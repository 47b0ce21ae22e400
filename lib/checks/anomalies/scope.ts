import { nodes, type Population, rels } from "../../graph/population.ts";
import type { Baseline } from "../../results/baseline/baseline.ts";
import type { Owner } from "./observation.ts";

/** What a check's `target` and `ignore` leave for it to watch. */
export class Scope {
  #ignored: Set<string>;

  /** Each of `ignore` is `Name`, `Name.property`, or a property of any: `*.property`, `property`. */
  constructor(private readonly target: Population | undefined, ignore: string[] = []) {
    this.#ignored = new Set(ignore);
  }

  /** The same, without the types whose relationships all have an ignored label at one end. */
  within({ patterns }: Baseline): Scope {
    const isIgnored = (label: string | null): boolean => label !== null && this.#ignored.has(label);
    const attached = [...Map.groupBy(patterns, ({ type }) => type)]
      .filter(([, own]) => own.every(({ from, to }) => isIgnored(from) || isIgnored(to)))
      .map(([type]) => `[:${type}]`);
    return new Scope(this.target, [...this.#ignored, ...attached]);
  }

  /** Whether the graph's total of nodes is watched. An ignored label would move it. */
  get isWholeGraph(): boolean {
    return !this.target && this.#ignored.values().every((entry) => entry.includes("."));
  }

  /** Whether a label or type is watched, or one of its properties. */
  watches(owner: Owner, property?: string): boolean {
    if (!this.#isTarget(owner) || this.#ignores(owner)) return false;
    if (property === undefined) return true;
    const spellings = [owner.name, `[:${owner.name}]`, "*"].map((name) => `${name}.${property}`);
    return ![property, ...spellings].some((entry) => this.#ignored.has(entry));
  }

  /** Whether the relationships of a type at the nodes of a label are watched. */
  watchesLink(label: string, type: string): boolean {
    const both = [nodes(label), rels(type)] as Owner[];
    return both.some((it) => this.#isTarget(it)) && !both.some((it) => this.#ignores(it));
  }

  #isTarget({ kind, name }: Owner): boolean {
    return !this.target || (this.target.kind === kind && this.target.name === name);
  }

  #ignores({ kind, name }: Owner): boolean {
    return this.#ignored.has(name) || (kind === "rel" && this.#ignored.has(`[:${name}]`));
  }
}
