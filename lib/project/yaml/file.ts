import { LineCounter } from "yaml";
import type { ZodType } from "zod";
import { errorOfAll, type Location, type Problem } from "../../values/problem.ts";
import { escapeControls } from "../../values/text.ts";
import type { Value } from "../../values/value.ts";
import { MAX_FILE_BYTES } from "../read_text.ts";
import { applySchema, type Path, type SchemaFault } from "./schema_faults.ts";
import { type Fault, parseSyntax, PastLimit } from "./syntax.ts";
import { type Reading, ValueBuilder } from "./values.ts";

/** What kind of file is being read. */
export interface YamlKind extends Reading {
  /** The problem code for a kind of fault, such as `unknown_key`. */
  code(kind: string): string;
  /** Keeps values and excerpts out of every problem. */
  secret?: boolean;
}

/** A parsed YAML file that collects its problems, each with a line and column. */
export class YamlFile {
  /** The text, with every line ending as a line feed. */
  readonly text: string;
  /** Undefined if it could not be parsed; null if it is empty. */
  readonly value: Value | undefined;
  #problems = new Map<string, Problem & { at: Location }>();
  #lines = new LineCounter();
  #builder: ValueBuilder;

  constructor(text: string, readonly file: string, private readonly kind: YamlKind) {
    this.text = text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
    this.#builder = new ValueBuilder(kind);
    try {
      this.value = this.#parse();
    } catch (error) {
      if (!(error instanceof PastLimit)) throw error;
      this.#add(error.fault);
    }
  }

  /** Every problem so far, in the order of the file. */
  get problems(): Problem[] {
    return [...this.#problems.values()]
      .sort((a, b) => a.at.line - b.at.line || a.at.column - b.at.column);
  }

  /** Parses the `value` found at `path`, reporting each fault after `context`. */
  read<T>(schema: ZodType<T>, value: unknown, path: Path, name: string, context = ""): T | void {
    const result = applySchema(schema, value, name, !!this.kind.secret);
    if ("data" in result) return result.data;
    for (const fault of result.faults) {
      const message = context + fault.message;
      this.report({ ...fault, path: [...path, ...fault.path], message });
    }
  }

  /** Parses the whole file, or throws with all its problems. */
  readAll<T>(schema: ZodType<T>): T {
    const data = this.value === undefined
      ? undefined
      : this.read(schema, this.value ?? {}, [], "the file");
    const { problems } = this;
    if (problems.length > 0) throw errorOfAll(problems[0].code, problems);
    return data!;
  }

  /** Adds a problem. */
  report(fault: SchemaFault): void {
    this.#add({ ...fault, offset: this.#offset(fault.path, fault.onKey) });
  }

  /** The line on which the value at `path` starts. */
  line(path: Path): number {
    return this.#lines.linePos(this.#offset(path)).line;
  }

  #parse(): Value | undefined {
    if (this.text.length > MAX_FILE_BYTES) {
      const [message, fix] = ["The text is larger than 4 MiB", "Split it into smaller suites."];
      throw new PastLimit({ kind: "too_large", offset: 0, message, fix });
    }
    const { document, faults } = parseSyntax(this.text, this.#lines, !!this.kind.secret);
    const value = faults.length > 0 ? undefined : this.#builder.build(document.contents);
    // One slip makes the parser stumble over all that follows, so only its first faults are real.
    for (const fault of [...faults.slice(0, 3), ...this.#builder.faults]) this.#add(fault);
    return value;
  }

  // The deepest part of the path that exists: a missing key is reported at its map.
  #offset(path: Path, onKey = false): number {
    let [value, offset] = [this.value as unknown, 0];
    for (const step of path) {
      const offsets = this.#builder.offsets.get(value as object)?.get(step);
      if (!offsets) break;
      offset = onKey ? offsets.key : offsets.value;
      value = (value as Record<PropertyKey, unknown>)[step];
    }
    return offset;
  }

  #add({ kind, offset, message, fix }: Fault): void {
    const { line, col } = this.#lines.linePos(offset);
    const at: Location = { file: this.file, line: Math.max(line, 1), column: Math.max(col, 1) };
    const excerpt = this.text.slice(offset - at.column + 1, offset + 200).split("\n", 1)[0];
    if (!this.kind.secret && at.column <= 200) at.excerpt = excerpt;
    message = escapeControls(message[0].toUpperCase() + message.slice(1));
    this.#problems.set(`${offset}:${message}`, { code: this.kind.code(kind), message, fix, at });
  }
}
