import { setTimeout as delay } from "node:timers/promises";

/** A query that would take many minutes. */
export const ENDLESS =
  "UNWIND range(1, 100000) AS a UNWIND range(1, 100000) AS b RETURN sum(a % b)";

/** A competency check, as an item of a list, that runs {@linkcode ENDLESS}. */
export const endless = (id: string, also = ""): string =>
  `  - { id: ${id}, question: q, query: '${ENDLESS}', expect: { empty: true }, ${also} }\n`;

/** Waits until the server runs that many endless queries. */
export async function untilRunning(
  db: { run(cypher: string, params: Record<string, unknown>): Promise<unknown[]> },
  count: number,
): Promise<void> {
  const running = "SHOW TRANSACTIONS YIELD currentQuery WHERE currentQuery = $query";
  for (let tries = 0; (await db.run(running, { query: ENDLESS })).length !== count; tries++) {
    if (tries > 600) throw new Error(`The server never ran ${count} such queries`);
    await delay(50);
  }
}
