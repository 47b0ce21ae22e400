import { createHash } from "node:crypto";
import { existsSync, mkdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { cachePath } from "../cache.ts";
import {
  DEFAULT_VERSION,
  type Neo4jOptions,
  type Neo4jServer,
  startNeo4j,
} from "../servers/neo4j.ts";
import { loadCypher } from "../servers/neo4j_client.ts";
import { atExit } from "../servers/process.ts";

/** The file graphs/NAME.cypher, run with `$n` set to `nodes`. */
export interface Graph {
  name: string;
  nodes: number;
}

/** Starts a server that holds the graph. With `keep`, the store is loaded once and then cached. */
export async function serveGraph(
  { name, nodes }: Graph,
  keep = false,
  { version = DEFAULT_VERSION, heap = "3g", pageCache }: Neo4jOptions = {},
): Promise<Neo4jServer> {
  const file = new URL(`graphs/${name}.cypher`, import.meta.url);
  const hash = createHash("sha256").update(await Deno.readFile(file)).digest("hex").slice(0, 8);
  const home = cachePath("stores", `${name}-${nodes}-${version}-${hash}`);
  if (keep) claim(home);
  const marker = join(home, "loaded");
  const loaded = keep && existsSync(marker);
  if (keep && !loaded) {
    rmSync(home, { recursive: true, force: true });
    await Deno.mkdir(home, { recursive: true });
  }

  const server = await startNeo4j({
    version,
    heap,
    // Room for the whole store, so that the disk is never what is timed.
    pageCache: pageCache ?? `${Math.max(2, Math.ceil(nodes / 1.5e6))}g`,
    production: true,
    home: keep ? home : undefined,
  });
  if (loaded) return server;

  console.error(`Loading ${name} with ${nodes} nodes${keep ? ` into ${home}` : ""}`);
  await loadCypher(server, file, { n: BigInt(nodes) });
  // A fresh store and a kept one then start alike, with no checkpoint pending.
  await server.restart();
  if (keep) await Deno.writeTextFile(marker, "");
  return server;
}

/** Holds a kept store until this script ends, since a second script could erase it as half-loaded. */
function claim(home: string): void {
  mkdirSync(dirname(home), { recursive: true });
  const lock = Deno.openSync(`${home}.lock`, { create: true, write: true });
  if (!lock.tryLockSync(true)) throw new Error(`Another script is using the store in ${home}`);
  atExit(() => lock.close());
}
