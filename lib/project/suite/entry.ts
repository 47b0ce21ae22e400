import type { ZodType } from "zod";
import type { YamlFaultKind } from "../../values/codes.ts";
import { quote } from "../../values/text.ts";
import { isMap, type Value, type ValueMap } from "../../values/value.ts";
import { placeholdersIn } from "../vars/placeholders.ts";
import { holdsCondition } from "../vars/references.ts";
import type { SuiteVars } from "../vars/suite_vars.ts";
import type { YamlFile } from "../yaml/file.ts";
import { chooseFrom, type KeyPath } from "../yaml/schema_faults.ts";
import { swallowingComment } from "./folded_comments.ts";

/** What a check needs of its file. A model stands in for the file of each check that it makes. */
export type EntryFile = Pick<YamlFile, "line" | "read" | "report" | "unfolded" | "blankKeysAt">;

/** One check as it was written, and the way to report what is wrong with it. */
export class CheckEntry {
  /** Its keys, unvalidated. */
  readonly written: ValueMap;
  #context: string;
  #bound = new Map<string, Value>();

  constructor(
    private readonly file: EntryFile,
    private readonly path: KeyPath,
    private readonly value: Value,
    private readonly suiteVars: SuiteVars,
    /** Whether its conditions are SQL. A whole query shows its language by how it starts. */
    private readonly hasSqlConditions = isMap(value) && isMap(value.with) &&
      value.with.table != null,
  ) {
    this.written = isMap(value) ? value : {};
    const { id } = this.written;
    this.#context = `Cannot load ${typeof id === "string" ? `check ${quote(id)}` : "a check"}: `;
  }

  /** The line on which it starts. */
  get line(): number {
    return this.file.line(this.path);
  }

  /** The variables that it uses, if any. Those of a query count once `bind` has seen it. */
  get vars(): ValueMap | undefined {
    const vars = { ...this.suiteVars.usedWithin(this.path), ...Object.fromEntries(this.#bound) };
    return Object.keys(vars).length > 0 ? vars : undefined;
  }

  /**
   * The parameters of the query or condition at `path`: the check's `own`, and a variable for each
   * other `$name`. It reports a name that has no value.
   */
  bind(path: KeyPath, text: Value | undefined, own: ValueMap = {}): ValueMap {
    if (typeof text !== "string") return own;
    const params = new Map(Object.entries(own));
    const { certain, possible } = placeholdersIn(text, this.hasSqlConditions);
    for (const name of possible) {
      if (params.has(name)) continue;
      const value = this.suiteVars.use(name);
      if (value !== undefined) {
        params.set(name, value);
        this.#bound.set(name, value);
      } else if (certain.has(name)) {
        const fault = this.suiteVars.faultOf(name, path.at(-1) === "query" ? "query" : "option");
        if (fault) this.report(fault.kind, path, fault.message, fault.fix);
      }
    }
    return Object.fromEntries(params);
  }

  /** Binds the variables of its `where`, and of each condition among its rule's options. */
  bindConditions(): void {
    const { where, with: options } = this.written;
    this.bind(["where"], where);
    for (const [key, text] of Object.entries(isMap(options) ? options : {})) {
      if (holdsCondition(key)) this.bind(["with", key], text);
    }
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
  choose<T extends { name: string }>(
    key: "check" | "metric",
    noun: string,
    known: readonly T[],
  ): T | void {
    const name = this.written[key];
    if (typeof name !== "string") return;
    const found = known.find((it) => it.name === name);
    if (found) return found;
    const fix = chooseFrom(name, known.map((it) => it.name));
    this.report(`unknown_${key}`, [key], `no ${noun} is named ${quote(name)}`, fix);
  }

  /** Reports a comment in the query at `path` that would swallow the lines after it. */
  checkComments(path: KeyPath, query: string | undefined): void {
    const unfolded = query && this.file.unfolded([...this.path, ...path]);
    const mark = unfolded && swallowingComment(query, unfolded, this.hasSqlConditions);
    if (!mark) return;
    const key = String(path.at(-1));
    const message = `YAML joins the lines of "${key}", so its ${mark} comment hides what follows`;
    const fix = `Write "${key}: |" and indent the text below it, which keeps the line breaks.`;
    this.report("folded_comment", path, message, fix);
  }

  /** Reports the parameters at `path` that were left blank, since a null quietly matches nothing. */
  checkParams(path: KeyPath): void {
    for (const name of this.file.blankKeysAt([...this.path, ...path])) {
      const message = `the parameter ${quote(name)} has no value`;
      this.report("invalid_value", [...path, name], message, 'Give it a value, or write "null".');
    }
  }

  /** Reports a problem at a place inside the check. */
  report(kind: YamlFaultKind, path: KeyPath, message: string, fix: string): void {
    this.file.report({
      kind,
      path: [...this.path, ...path],
      message: this.#context + message,
      fix,
    });
  }
}
