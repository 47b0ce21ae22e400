/** How much of a database's name goes into a run id. */
const NAME_LIMIT = 100;
const STAMP = /_(\d{8}T\d{12}Z)(?:_[0-9a-f]{32})?$/;

const random = (): string => crypto.getRandomValues(new Uint8Array(16)).toHex();

/** `2031-03-04T05:06:07.008Z` becomes `20310304T050607008000Z`. */
function stamp(time: string): string {
  const fraction = (/\.(\d+)/.exec(time)?.[1] ?? "").padEnd(6, "0").slice(0, 6);
  return `${time.slice(0, 19).replace(/[-:]/g, "")}${fraction}Z`;
}

/** How the ids of all runs on a database of this name begin. */
export function runIdPrefix(database: string): string {
  // A SQLite database is named by its path, which can be longer than a file name may be.
  const name = database.replace(/[^\w.-]+/g, "-").slice(-NAME_LIMIT).replace(
    /^[._-]+|[._-]+$/g,
    "",
  );
  return `${name || "unknown"}_`;
}

/** A new run id, which is also the name of the run's directory. */
export function newRunId(database: string, finishedAt: string): string {
  return `${runIdPrefix(database)}${stamp(finishedAt)}_${random()}`;
}

/** A new run id that names no database. */
export function redactedRunId(finishedAt: string): string {
  return `redacted_${random()}_${stamp(finishedAt)}`;
}

/** The finish time in a run id, as text that sorts by time. Undefined for any other name. */
export function stampOf(id: string): string | undefined {
  return STAMP.exec(id)?.[1];
}
