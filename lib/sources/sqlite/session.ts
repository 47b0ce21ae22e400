import { TimeValue, type Value } from "../../values/value.ts";
import type { RowListener, SqlSession } from "../sql/dialect.ts";
import type { SqlStatement } from "../sql/statement.ts";
import { parameterText } from "../sql/values.ts";
import type { Reply, Request, WireValue } from "./child.ts";
import { type Reader, startReader } from "./reader.ts";

/** A reader that opens the file anew for each statement, and is ended to stop one. */
export class SqliteSession implements SqlSession {
  readonly #file: string;
  #reader?: Reader;

  constructor(file: string) {
    this.#file = file;
  }

  connect(): Promise<void> {
    return Promise.try(() => {
      this.#reader = startReader();
    });
  }

  begin(): Promise<void> {
    return Promise.resolve();
  }

  async run({ text, values }: SqlStatement, onRow: RowListener): Promise<readonly string[]> {
    const request: Request = { file: this.#file, text, values: values.map(toWire) };
    // The child's line reader also breaks at these two, which JSON leaves bare.
    const line = JSON.stringify(request).replaceAll("\u2028", "\\u2028")
      .replaceAll("\u2029", "\\u2029");
    await this.#reader!.send(line);
    let partial = "";
    let names: string[] | undefined;
    while (true) {
      const chunk = await this.#reader!.output.read();
      if (chunk.done) throw new Error("the process that reads the file has ended");
      const lines = chunk.value.split("\n");
      lines[0] = partial + lines[0];
      partial = lines.pop()!;
      for (const line of lines) {
        const { columns, rows, done, error }: Reply = JSON.parse(line);
        if (error) throw Object.assign(new Error(), error);
        names ??= columns;
        for (const row of rows) onRow(row.map(fromWire), names);
        if (done) return names;
      }
    }
  }

  reset(): Promise<void> {
    return Promise.resolve();
  }

  async close(): Promise<void> {
    await this.#reader?.stop();
  }
}

function toWire(value: Value): WireValue {
  if (value === null) return null;
  if (typeof value === "bigint" || typeof value === "boolean") {
    return ["integer", `${BigInt(value)}`];
  }
  if (typeof value === "number") return ["float", String(value)];
  if (value instanceof Uint8Array) return ["bytes", value.toHex()];
  // SQLite's own date functions put a space before the time, and dates are compared as text.
  const spaced = value instanceof TimeValue && value.type.endsWith("datetime");
  return spaced ? parameterText(value).replace("T", " ") : parameterText(value);
}

function fromWire(value: WireValue): Value {
  if (typeof value === "number") return Number.isInteger(value) ? BigInt(value) : value;
  if (!Array.isArray(value)) return value;
  const [type, text] = value;
  if (type === "float") return Number(text);
  return type === "integer" ? BigInt(text) : Uint8Array.fromHex(text);
}
