import type { ZodType } from "zod";
import { quote } from "../../values/text.ts";
import { isMap, type Value, type ValueMap } from "../../values/value.ts";
import type { YamlFile } from "../yaml/file.ts";
import { chooseFrom, type Path } from "../yaml/schema_faults.ts";

/** One check as it was written, and the way to report what is wrong with it. */
export class Entry {
  /** Its keys, unvalidated. */
  readonly written: ValueMap;
  #context: string;

  constructor(
    private readonly file: YamlFile,
    private readonly path: Path,
    private readonly value: Value,
  ) {
    this.written = isMap(value) ? value : {};
    const { id } = this.written;
    this.#context = `Cannot load ${typeof id === "string" ? `check ${quote(id)}` : "a check"}: `;
  }

  /** The line on which it starts. */
  get line(): number {
    return this.file.line(this.path);
  }

  /** Parses the whole check. */
  read<T>(schema: ZodType<T>): T | void {
    return this.file.read(schema, this.value, this.path, "the check", this.#context);
  }

  /** Parses the map under `key`, over `inherited` keys. `read` reports it if it is no map. */
  readMap<T>(key: string, schema: ZodType<T>, inherited?: ValueMap): T | void {
    const map = this.written[key];
    if (!isMap(map)) return;
    const path = [...this.path, key];
    return this.file.read(schema, { ...inherited, ...map }, path, quote(key), this.#context);
  }

  /** The one of `known` that `key` names. `noun` is what they are called. */
  choose<T extends { name: string }>(key: string, noun: string, known: readonly T[]): T | void {
    const name = this.written[key];
    if (typeof name !== "string") return;
    const found = known.find((it) => it.name === name);
    if (found) return found;
    const fix = chooseFrom(name, known.map((it) => it.name));
    this.report(`unknown_${key}`, [key], `no ${noun} is named ${quote(name)}`, fix);
  }

  /** Reports a problem at a place inside the check. */
  report(kind: string, path: Path, message: string, fix: string): void {
    this.file.report({
      kind,
      path: [...this.path, ...path],
      message: this.#context + message,
      fix,
    });
  }
}
