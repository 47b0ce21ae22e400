import { nearest, quote } from "../../values/text.ts";
import type { Part } from "./parts.ts";

/** The longest chain of `extends`. */
const MAX_ANCESTORS = 32;

/** A label that nodes have, a relationship type or a table, with all that is written of it. */
export class Subject {
  /** The nearest label that it extends and that its nodes also have. */
  parent?: Subject;

  /** `parts` are the abstract labels that it takes lines from, the farthest first, then its own. */
  constructor(
    readonly name: string,
    readonly kind: "node" | "rel" | "table",
    readonly parts: Part[],
  ) {
    this.properties = this.named("properties");
  }

  /** Its properties, by name. Those of its `parent` are not among them. */
  readonly properties: ReadonlyMap<string, Part>;

  /** The part that has its name. */
  get own(): Part {
    return this.parts.at(-1)!;
  }

  /** Its parent, that one's parent, and so on. */
  get ancestors(): Subject[] {
    return this.parent ? [this.parent, ...this.parent.ancestors] : [];
  }

  /** The properties of its own `key`. */
  get key(): string[] {
    return [...new Set(namesIn(this.part("key")?.keys.properties))];
  }

  /** The nearest part under `key`. */
  part(key: string): Part | undefined {
    return this.parts.findLast((part) => part.part(key))?.part(key);
  }

  /** The parts under `key`. A nearer one replaces a farther one of the same name. */
  named(key: string): ReadonlyMap<string, Part> {
    return new Map(this.parts.flatMap((part) => [...part.named(key)]));
  }
}

/** A name or a list of names, as a list. */
export function namesIn(written: unknown): string[] {
  return [written ?? []].flat() as string[];
}

/** The labels of a model, or its relationship types, with `extends` resolved. */
export class Labels {
  /** Those that nodes have, by name. */
  readonly real = new Map<string, Subject>();
  /** For each abstract label, the topmost real ones that extend it. */
  #standIns = new Map<string, string[]>();

  constructor(
    private readonly written: ReadonlyMap<string, Part>,
    readonly kind: Subject["kind"] = "node",
  ) {
    const parents = new Map<Subject, string>();
    const extended = new Set([...written.values()].map(({ keys }) => keys.extends));
    for (const [name, part] of written) {
      const ancestors = this.#ancestorsOf(part);
      if (isAbstract(part)) {
        if (!extended.has(name)) reportUnextended(part, this.#noun);
        continue;
      }
      const parentAt = ancestors.findIndex((it) => !isAbstract(it));
      const abstract = parentAt < 0 ? ancestors : ancestors.slice(0, parentAt);
      const subject = new Subject(name, kind, [...abstract.toReversed(), part]);
      this.real.set(name, subject);
      if (parentAt >= 0) parents.set(subject, ancestors[parentAt].title);
      for (const { title } of abstract) this.#standIns.getOrInsert(title, []).push(name);
    }
    for (const [subject, name] of parents) subject.parent = this.real.get(name);
  }

  /** The labels that a name stands for: itself, or if it is abstract, those that extend it. */
  resolve(name: string): string[] {
    return this.#standIns.get(name) ?? [name];
  }

  get #noun(): string {
    return this.kind === "node" ? "label" : "type";
  }

  // The nearest first. A label whose chain is broken has none.
  #ancestorsOf(label: Part): Part[] {
    const ancestors: Part[] = [];
    let child = label;
    while (typeof child.keys.extends === "string") {
      const parent = this.written.get(child.keys.extends);
      if (!parent) {
        if (child === label) this.#reportUnknown(label, child.keys.extends);
        break;
      }
      if (this.kind === "rel" && !isAbstract(parent)) {
        if (child === label) reportRealParent(label, parent);
        break;
      }
      if (parent === label) {
        const circle = [label, ...ancestors, label].map(({ title }) => title).join(" extends ");
        label.report("invalid_value", "extends", circle, 'Remove one "extends" of this circle.');
        return [];
      }
      // It leads into a circle, which the labels on that circle report.
      if (ancestors.includes(parent)) return [];
      if (ancestors.length === MAX_ANCESTORS) {
        const message = `it extends more than ${MAX_ANCESTORS} labels in a row`;
        label.report("too_large", "extends", message, "Shorten the chain.");
        return [];
      }
      ancestors.push(parent);
      child = parent;
    }
    return ancestors;
  }

  #reportUnknown(label: Part, parent: string): void {
    const near = nearest(parent, this.written.keys());
    const fix = near && near !== label.title
      ? `Replace it with ${quote(near)}.`
      : `Add ${quote(parent)} under "${this.kind === "node" ? "nodes" : "relationships"}".`;
    label.report(
      "invalid_value",
      "extends",
      `the model has no ${this.#noun} ${quote(parent)}`,
      fix,
    );
  }
}

function isAbstract(label: Part): boolean {
  return label.flag("abstract") ?? false;
}

function reportRealParent(type: Part, parent: Part): void {
  const message = `a relationship has one type, so ${quote(parent.title)} must be abstract`;
  const fix = 'Move the lines that they share to a type with "abstract: true", and extend that.';
  type.report("invalid_value", "extends", message, fix);
}

function reportUnextended(label: Part, noun: string): void {
  const message = `no ${noun} extends it, so nothing would be checked`;
  const fix = `Add "extends: ${label.title}" to a ${noun}, or remove "abstract".`;
  label.report("invalid_value", "abstract", message, fix);
}
