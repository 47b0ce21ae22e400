import * as z from "zod";
import { data, flag, identifier } from "../../rules/options.ts";
import type { YamlFaultKind } from "../../values/codes.ts";
import { quote } from "../../values/text.ts";
import { isMap, type Value, type ValueMap } from "../../values/value.ts";
import { CheckEntry } from "../suite/entry.ts";
import type { SuiteVars } from "../vars/suite_vars.ts";
import type { YamlFile } from "../yaml/file.ts";
import type { KeyPath } from "../yaml/schema_faults.ts";
import { type Form, SETTINGS } from "./forms.ts";

/** The suite that a model is in. */
export interface ModelFile {
  yaml: YamlFile;
  vars: SuiteVars;
}

const schemas = new Map<Form, z.ZodObject>();

// The parts inside it are left for their own forms.
function schemaOf(form: Form): z.ZodObject {
  return schemas.getOrInsertComputed(form, () => {
    const inner = Object.keys({ ...form.parts, ...form.named });
    const unread = Object.fromEntries(inner.map((key) => [key, data.optional()]));
    return z.strictObject({ ...form.keys(), ...unread, ...SETTINGS });
  });
}

/** A map less some of its keys. */
export function without(map: ValueMap, dropped: readonly string[]): ValueMap {
  return Object.fromEntries(Object.entries(map).filter(([key]) => !dropped.includes(key)));
}

function isEmpty(value: Value): boolean {
  if (Array.isArray(value)) return value.length === 0;
  return value === null || (isMap(value) && Object.keys(value).length === 0);
}

/**
 * One part of a model, such as a label or a property, with all the parts inside it. Reading it
 * reports what is malformed and keeps the rest, so that one mistake does not hide another.
 */
export class Part {
  /** Its own keys and its settings, as written, less those that are malformed. */
  readonly keys: ValueMap = {};
  /** The variables that stand for its settings, or for the labels at its ends. */
  readonly vars: ValueMap = {};
  #malformed = new Set<string>();
  #parts = new Map<string, Part>();
  #named = new Map<string, Map<string, Part>>();
  /** The key that it stands for, if it is written in the short form. */
  #short?: string;

  /** `title` is what messages call it, such as `Customer.email`. */
  constructor(
    private readonly file: ModelFile,
    form: Form,
    value: Value,
    readonly path: KeyPath,
    readonly title: string,
  ) {
    if (isEmpty(value) && form.ifEmpty) {
      this.report("invalid_value", undefined, "it is empty", form.ifEmpty);
      this.#malformed.add(form.short!);
      return;
    }
    if (!isMap(value) && value !== null) this.#short = form.short;
    const written = this.#short ? { [this.#short]: value } : value ?? {};
    const schema = schemaOf(form);
    const parsed = this.#short
      ? file.yaml.read(schemaOf(form).shape[this.#short], value, path, "it", this.#context)
      : file.yaml.read(schema, written, path, "it", this.#context);
    const isSound = parsed !== undefined;
    if (!isMap(written)) return;
    for (const [key, item] of Object.entries(written)) {
      if (!Object.hasOwn(schema.shape, key)) continue;
      if (form.parts?.[key]) this.#readPart(key, form.parts[key], item);
      else if (form.named?.[key]) this.#readNamed(key, form.named[key], item);
      else if (isSound || z.safeParse(schema.shape[key], item).success) this.keys[key] = item;
      else this.#malformed.add(key);
    }
    for (const key of ["where", "condition"]) this.#checkCondition(key);
    for (const key in this.keys) {
      if (!Object.hasOwn(SETTINGS, key) && key !== "to") continue;
      Object.assign(this.vars, file.vars.usedWithin(this.pathOf(key)));
    }
  }

  /** The part under `key`. */
  part(key: string): Part | undefined {
    return this.#parts.get(key);
  }

  /** The parts under `key`, by their names. */
  named(key: string): ReadonlyMap<string, Part> {
    return this.#named.get(key) ?? new Map();
  }

  /** Whether a key was written, well or not. */
  has(key: string): boolean {
    return this.keys[key] !== undefined || this.#malformed.has(key);
  }

  /** What a key that is true or false says. */
  flag(key: string): boolean | undefined {
    return flag.safeParse(this.keys[key]).data;
  }

  /** For a part such as `unique` or `closed`, whether it is turned on. */
  get isEnabled(): boolean {
    return this.flag("enabled") ?? true;
  }

  /** Where one of its keys stands in the file. */
  pathOf(key?: string): KeyPath {
    return key === undefined || key === this.#short ? this.path : [...this.path, key];
  }

  /** The line on which one of its keys stands, or on which it starts. */
  lineOf(key?: string): number {
    return this.file.yaml.line(this.pathOf(key), true);
  }

  /** Reports a problem with one of its keys, or with the whole of it. */
  report(kind: YamlFaultKind, key: string | undefined, message: string, fix: string): void {
    const path = this.pathOf(key);
    const onKey = key === undefined || kind === "unknown_key";
    this.file.yaml.report({ kind, path, onKey, message: this.#context + message, fix });
  }

  get #context(): string {
    return `Cannot load ${this.#isRoot ? "the model" : quote(this.title)}: `;
  }

  get #isRoot(): boolean {
    return this.path.length === 1;
  }

  #checkCondition(key: string): void {
    const condition = this.keys[key];
    if (typeof condition !== "string") return;
    const { yaml, vars } = this.file;
    const entry = new CheckEntry(yaml, [], { id: this.title }, vars, this.path[1] === "tables");
    entry.bind(this.pathOf(key), condition);
    entry.checkComments(this.pathOf(key), condition);
  }

  #readPart(key: string, form: Form, value: Value): void {
    const title = `${this.title}.${key}`;
    this.#parts.set(key, new Part(this.file, form, value, [...this.path, key], title));
  }

  #readNamed(key: string, form: Form, value: Value): void {
    if (isEmpty(value)) return;
    if (!isMap(value)) {
      const fix = 'Write a line "name: …" for each, with a space after the colon and no dash.';
      this.report("invalid_value", key, `${quote(key)} must be a map of names`, fix);
      return;
    }
    const parts = new Map<string, Part>();
    for (const [name, item] of Object.entries(value)) {
      const path = [...this.path, key, name];
      if (!this.file.yaml.read(identifier, name, path, "a name", this.#context)) continue;
      const title = this.#isRoot ? name : `${this.title}.${name}`;
      parts.set(name, new Part(this.file, form, item, path, title));
    }
    this.#named.set(key, parts);
  }
}
