import type { OpenFile } from "./open.ts";

/** A value on the pipe. A bare whole number is an integer; what JSON lacks is tagged text. */
export type WireValue = null | string | number | ["integer" | "float" | "bytes", string];

/** A line to the child. */
export interface Request {
  file: string;
  text: string;
  values: WireValue[];
}

/** A line from the child. Each has the columns, and the last of an answer has `done` or `error`. */
export interface Reply {
  columns: string[];
  rows: WireValue[][];
  done?: boolean;
  error?: { message: string; errcode: number };
}

/** How the reader talks to the program that started it. */
export interface Link {
  requests: AsyncIterable<string>;
  /** Blocks while the program is behind, which keeps memory flat. */
  write(line: string): void;
}

/**
 * Answers requests until there are no more. SQLite blocks its thread and cannot be interrupted, so
 * it runs apart from the program: see `reader.ts`.
 *
 * It is started from the text of this function, because a bundle or a published package has no file
 * to point to. It must therefore use nothing from outside its own body.
 */
export async function serveSqlite(open: (path: string) => OpenFile, link: Link): Promise<void> {
  const { constants } = process.getBuiltinModule("node:sqlite");
  const MAX_BATCH_SIZE = 32_768;
  const ATTEMPTS = 5;
  const RETRY_DELAY_MS = 20;
  const CELL_OVERHEAD = 8;
  const MAX_REGEXES = 1000;
  // SQLite's result codes.
  const GENERIC_ERROR = 1;
  const BUSY = 5;
  const CANNOT_OPEN = 14;
  const HOT_JOURNAL = 776;
  const CHANGED = {
    message: "it was written during the query, and this user cannot lock it in WAL mode",
    errcode: BUSY,
  };
  const reads = [
    constants.SQLITE_SELECT,
    constants.SQLITE_READ,
    constants.SQLITE_FUNCTION,
    constants.SQLITE_RECURSIVE,
  ];
  const pragmas = new RegExp(
    "^(table_(x?info|list)|index_(x?info|list)|foreign_key_(check|list)|(integrity|quick)_check)$",
    "i",
  );
  const settings = /^((user|schema|data)_version|application_id|page_(count|size)|encoding)$/i;

  // Opening the file read-only still allows ATTACH and VACUUM INTO.
  function authorize(action: number, name: string | null, argument: string | null): number {
    const allowed = action === constants.SQLITE_PRAGMA
      ? pragmas.test(name!) || (argument === null && settings.test(name!))
      : reads.includes(action);
    return allowed ? constants.SQLITE_OK : constants.SQLITE_DENY;
  }

  function decode(value: WireValue): null | string | number | bigint | Uint8Array {
    if (!Array.isArray(value)) return value;
    const [type, text] = value;
    if (type === "bytes") return Uint8Array.fromHex(text);
    return type === "float" ? Number(text) : BigInt(text);
  }

  function encode(value: unknown): WireValue {
    if (typeof value === "string" || value === null) return value;
    if (typeof value === "number") return value % 1 ? value : ["float", String(value)];
    if (value instanceof Uint8Array) return ["bytes", value.toHex()];
    const number = Number(value);
    return Number.isSafeInteger(number) ? number : ["integer", String(value)];
  }

  // SQLite has the operator REGEXP, and leaves it to the program to say what it means.
  const regexes = new Map<unknown, RegExp>();
  function regexp(pattern: unknown, text: unknown): bigint | null {
    if (pattern === null || text === null) return null;
    if (!regexes.has(pattern)) {
      if (regexes.size === MAX_REGEXES) regexes.clear();
      regexes.set(pattern, new RegExp(String(pattern), "u"));
    }
    return regexes.get(pattern)!.test(String(text)) ? 1n : 0n;
  }

  function write(reply: Reply): void {
    link.write(`${JSON.stringify(reply)}\n`);
  }

  function answer(
    { text, values }: Request,
    { db, isLocked }: OpenFile,
    send: (reply: Reply) => void,
  ): void {
    db.setAuthorizer(authorize);
    db.function("regexp", { deterministic: true, useBigIntArguments: true }, regexp);
    const columns = db.prepare(text).columns().map(({ name }) => name);
    let rows: WireValue[][] = [];
    let size = 0;
    // Small batches come first, since a check may need only the first rows of a slow query.
    // But without a lock, a query can be tried again only while none of its rows have been sent.
    let batchSize = isLocked ? 1 : MAX_BATCH_SIZE;
    function add(row: unknown[]): void {
      for (let at = 0; at < row.length; at++) {
        const cell = row[at];
        size += CELL_OVERHEAD +
          (typeof cell === "string" || cell instanceof Uint8Array ? cell.length : 0);
        row[at] = encode(cell);
      }
      rows.push(row as WireValue[]);
      if (size < batchSize) return;
      send({ columns, rows });
      rows = [];
      size = 0;
      batchSize = Math.min(2 * batchSize, MAX_BATCH_SIZE);
    }
    // What a function throws is swallowed, so a row too large to send would go missing unnoticed.
    let failure: unknown;
    function emit(...row: unknown[]): null {
      try {
        if (!failure) add(row);
      } catch (error) {
        failure = error;
      }
      return null;
    }
    // iterate() takes an error for the end of the rows, so they are streamed through a function.
    db.function("graphcheck_emit", { varargs: true, useBigIntArguments: true }, emit);
    const names = columns.map((_, at) => `c${at}`);
    const streamed = !/^(pragma|explain)/i.test(text);
    const statement = db.prepare(
      streamed
        ? `WITH graphcheck_rows(${names}) AS (${text})
           SELECT count(graphcheck_emit(${names})) FROM graphcheck_rows`
        : text,
    );
    statement.setReadBigInts(true);
    statement.setReturnArrays(true);
    const result = statement.all(...values.map(decode));
    if (!streamed) result.forEach((row) => emit(...Object.values(row)));
    if (failure) throw failure;
    send({ columns, rows, done: true });
  }

  /** Answers a request. False if the file was in a writer's hands, and a new attempt may succeed. */
  function attempt(request: Request, isLast: boolean): boolean {
    let file: OpenFile | undefined;
    let hasSent = false;
    function send(reply: Reply): void {
      if (!file!.hasChanged()) {
        hasSent = true;
        write(reply);
      } else if (hasSent) {
        // Those rows cannot be taken back, and only ending the process stops a running query.
        write({ columns: [], rows: [], error: CHANGED });
        Deno.exit();
      } else if (reply.done) {
        throw new Error(CHANGED.message);
      }
    }
    try {
      file = open(request.file);
      answer(request, file, send);
    } catch (thrown) {
      // A file that changed under the query explains any error, such as "malformed".
      const error = file?.hasChanged() ? CHANGED : failureOf(thrown, file !== undefined);
      if (error.errcode === BUSY && !hasSent && !isLast) return false;
      write({ columns: [], rows: [], error });
    } finally {
      file?.close();
    }
    return true;
  }

  function failureOf(thrown: unknown, wasOpen: boolean): NonNullable<Reply["error"]> {
    // Only a file that cannot be opened gives no code.
    const { message, errcode = wasOpen ? GENERIC_ERROR : CANNOT_OPEN } = thrown as Error & {
      errcode?: number;
    };
    if (errcode !== HOT_JOURNAL) return { message, errcode };
    return { message: "a write was cut short, which the next writer will roll back", errcode };
  }

  for await (const line of link.requests) {
    const request: Request = JSON.parse(line);
    for (let tries = 1; !attempt(request, tries === ATTEMPTS); tries++) {
      await new Promise((resolve) => setTimeout(resolve, tries * RETRY_DELAY_MS));
    }
  }
  Deno.exit();
}
