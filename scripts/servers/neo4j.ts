import { existsSync } from "node:fs";
import { join } from "node:path";
import { java } from "../setup/java.ts";
import { provide } from "../setup/provide.ts";
import { makeCertificates } from "./certificates.ts";
import { connect, type Neo4jAccess } from "./neo4j_client.ts";
import { neo4jJars } from "./neo4j_jars.ts";
import { freePort, launch, scratchFolder } from "./process.ts";

/** The release that the demo, the tests and the benchmark use unless told otherwise. */
export const DEFAULT_VERSION = "5.26.30";

// The quick compiler alone and one collector thread take the least time from the tests beside it.
// That compiler's usual space for code is 48 MB, half of which is gone after a few tests.
const SMALL_JVM = [
  "-XX:+UseSerialGC",
  "-Xmn300m",
  "-XX:TieredStopAtLevel=1",
  "-XX:ReservedCodeCacheSize=200m",
  "-XX:+UnlockDiagnosticVMOptions",
  "-XX:-BytecodeVerificationRemote",
];

/** Choices for {@linkcode startNeo4j}. */
export interface Neo4jOptions {
  version?: string;
  /** Such as `3g`. Default: `1g`. */
  heap?: string;
  /** Such as `2g`. Default: `256m`. */
  pageCache?: string;
  /** More lines for neo4j.conf. */
  settings?: Record<string, string>;
  /** Also accept TLS, with a certificate signed by the CA in `caFile`. */
  tls?: boolean;
  /** Run Java as a production server does, for timings. By default it is tuned to start fast. */
  production?: boolean;
  /** A folder that keeps the store between starts. By default the store is thrown away. */
  home?: string;
}

/** A Neo4j Community server on a loopback port. */
export interface Neo4jServer extends Neo4jAccess, AsyncDisposable {
  /** Ends the server for good. */
  stop(): Promise<void>;
  /** Ends the server as a crash would, leaving its store for `restart`. */
  kill(): Promise<void>;
  /** Shuts the server down if it runs, then starts it with the same port and store. */
  restart(): Promise<void>;
}

/** Starts a throwaway Neo4j, fetching it first if need be. It never outlives this script. */
export async function startNeo4j(options: Neo4jOptions = {}): Promise<Neo4jServer> {
  const scratch = scratchFolder("neo4j");
  const home = options.home ?? scratch.path;
  const command = await javaCommand(options, home, scratch.path);
  const address = `127.0.0.1:${freePort()}`;
  const caFile = await configure(scratch.path, address, options);
  const start = () => launch({ ...command, ready: (output) => /INFO\s+Started\./.test(output) });

  let server = await start();
  const uri = `bolt://${address}`;
  const stop = async () => {
    await server.end(options.home ? "SIGTERM" : "SIGKILL");
    scratch[Symbol.dispose]();
  };
  return {
    uri,
    user: "neo4j",
    password: await ensurePassword(uri, join(home, "password")),
    caFile,
    stop,
    kill: () => server.end("SIGKILL"),
    async restart() {
      await server.end("SIGTERM");
      server = await start();
    },
    [Symbol.asyncDispose]: stop,
  };
}

async function javaCommand(
  { version = DEFAULT_VERSION, heap = "1g", production }: Neo4jOptions,
  home: string,
  configFolder: string,
): Promise<{ program: string; args: string[] }> {
  const [release, main] = version.startsWith("5.")
    ? [17, "CommunityEntryPoint"]
    : [21, "Neo4jCommunity"];
  const tuning = production ? [`-Xms${heap}`, "-XX:+UseG1GC"] : SMALL_JVM;
  const program = await provide(java(release));
  return {
    program,
    args: [
      `-Xmx${heap}`,
      "-XX:-UsePerfData",
      // A server that offers TLS encrypts its key anew for every connection, even a plain one.
      "-Dkeystore.pkcs12.keyPbeIterationCount=1",
      ...tuning,
      ...["java.nio", "java.io", "sun.nio.ch"].map((p) => `--add-opens=java.base/${p}=ALL-UNNAMED`),
      `--class-path=${join(await neo4jJars(version, program), "*")}`,
      `org.neo4j.server.${main}`,
      `--home-dir=${home}`,
      `--config-dir=${configFolder}`,
      "--console-mode",
    ],
  };
}

/** Writes neo4j.conf and returns the CA's file, if there is one. */
async function configure(
  folder: string,
  address: string,
  { version = DEFAULT_VERSION, pageCache = "256m", tls, settings }: Neo4jOptions,
): Promise<string | undefined> {
  const certificates = tls ? await makeCertificates(join(folder, "tls")) : undefined;
  const lines = Object.entries({
    "server.bolt.listen_address": address,
    "server.bolt.advertised_address": address,
    "server.http.enabled": "false",
    "server.memory.pagecache.size": pageCache,
    "dbms.usage_report.enabled": "false",
    // The oldest supported releases do not know that setting, and report nothing.
    "server.config.strict_validation.enabled": String(!/^5\.1\d\./.test(version)),
    // As in the neo4j.conf that a new installation comes with.
    ...!version.startsWith("5.") && { "db.query.default_language": "CYPHER_25" },
    // Tests of a wrong password must not lock the account for the tests that follow.
    "dbms.security.auth_max_failed_attempts": "0",
    "db.tx_log.preallocate": "false",
    "db.tx_log.rotation.retention_policy": "keep_none",
    ...certificates && {
      "server.bolt.tls_level": "OPTIONAL",
      "dbms.ssl.policy.bolt.enabled": "true",
      "dbms.ssl.policy.bolt.base_directory": join(folder, "tls"),
      "dbms.ssl.policy.bolt.private_key": certificates.keyFile,
      "dbms.ssl.policy.bolt.public_certificate": certificates.certificateFile,
    },
    ...settings,
  }).map(([name, value]) => `${name}=${value}\n`);
  await Deno.writeTextFile(join(folder, "neo4j.conf"), lines.join(""));
  return certificates?.caFile;
}

/** Gives a new store a random password over Bolt, which saves the admin tool's own Java start. */
async function ensurePassword(uri: string, file: string): Promise<string> {
  if (existsSync(file)) return await Deno.readTextFile(file);
  const password = `pw-${crypto.randomUUID()}`;
  await using client = connect({ uri, user: "neo4j", password: "neo4j" }, "system");
  await client.run("ALTER CURRENT USER SET PASSWORD FROM 'neo4j' TO $password", { password });
  await Deno.writeTextFile(file, password, { mode: 0o600 });
  return password;
}
