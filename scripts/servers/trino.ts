import { pbkdf2Sync, randomBytes } from "node:crypto";
import { dirname, join } from "node:path";
import { TRINO } from "../setup/prerequisites.ts";
import { provide } from "../setup/provide.ts";
import { makeCertificates } from "./certificates.ts";
import { freePort, launch, scratchFolder, type ServerProcess } from "./process.ts";
import { type SqlServer, sqlServer } from "./sql.ts";

/** How to run Trino. */
export interface TrinoOptions {
  /** For timing: a coordinator and a separate worker, with the JVM's usual compiler and more heap. */
  cluster?: boolean;
}

type Settings = Record<string, string | number | boolean>;

const PLUGINS = ["memory", "tpch", "password-authenticators"];

/** The fewest that Trino accepts in a password file. */
const HASH_ROUNDS = 1000;

const JVM = [
  "-Djdk.attach.allowAttachSelf=true",
  "-Dfile.encoding=UTF-8",
  "-XX:+ExitOnOutOfMemoryError",
];

// The quick compiler alone and one collector thread take the least time from the tests beside it.
// Its usual space for compiled code is too small for Trino, which compiles each query.
const SMALL_JVM = [
  "-Xmx1g",
  "-Xmn200m",
  "-Xverify:none",
  "-XX:TieredStopAtLevel=1",
  "-XX:ReservedCodeCacheSize=200m",
  "-XX:+UseSerialGC",
];
const CLUSTER_JVM = ["-Xmx1500m"];

const SMALL_SERVER: Settings = {
  "query.max-history": 20,
  "query.min-expire-age": "30s",
  "task.concurrency": 1,
  "query.max-hash-partition-count": 1,
  "query.min-hash-partition-count": 1,
};

/** `guest` may read three tables, two of them in part, and set no session property. Others may do all. */
const ACCESS_RULES = {
  tables: [
    { user: "guest", table: "open", privileges: ["SELECT"] },
    { user: "guest", table: "filtered", privileges: ["SELECT"], filter: "n > 1" },
    { user: "guest", table: "masked", privileges: ["SELECT"], columns: [{ name: "n", mask: "0" }] },
    { user: "guest", privileges: [] },
    { privileges: ["SELECT", "INSERT", "DELETE", "UPDATE", "OWNERSHIP", "GRANT_SELECT"] },
  ],
  system_session_properties: [{ user: "guest", allow: false }, { allow: true }],
};

/**
 * Starts a throwaway Trino, installing it first if need be. It never outlives this script. Its `url`
 * names the catalog `memory`, and it has `tpch` too.
 */
export async function startTrino({ cluster = false }: TrinoOptions = {}): Promise<SqlServer> {
  const programs = dirname(await provide(TRINO));
  const scratch = scratchFolder("trino");
  const password = `pw-${crypto.randomUUID()}`;
  const { caFile, keyStore } = await writeSecurity(scratch.path, password);
  const plainPort = freePort();
  const securePort = freePort();
  const shared: Settings = {
    "discovery.uri": `http://127.0.0.1:${plainPort}`,
    "internal-communication.shared-secret": crypto.randomUUID(),
    ...cluster ? {} : SMALL_SERVER,
  };
  const coordinator: Settings = {
    "coordinator": true,
    "node-scheduler.include-coordinator": !cluster,
    "web-ui.enabled": false,
    "http-server.http.port": plainPort,
    "http-server.https.enabled": true,
    "http-server.https.port": securePort,
    "http-server.https.keystore.path": keyStore,
    "http-server.authentication.type": "PASSWORD",
    "password-authenticator.config-files": join(scratch.path, "passwords.properties"),
    "access-control.config-files": join(scratch.path, "access.properties"),
  };
  const worker: Settings = { "coordinator": false, "http-server.http.port": freePort() };
  const nodes = await Promise.all(
    Object.entries(cluster ? { coordinator, worker } : { coordinator }).map(([name, own]) =>
      startNode(programs, join(scratch.path, name), cluster ? CLUSTER_JVM : SMALL_JVM, {
        "node.id": name,
        ...shared,
        ...own,
      })
    ),
  );
  const all: ServerProcess = {
    pid: nodes[0].pid,
    end: async (signal) => void await Promise.all(nodes.map((node) => node.end(signal))),
  };
  const url = `trino+https://admin:${password}@127.0.0.1:${securePort}/memory` +
    `?sslrootcert=${caFile}`;
  return sqlServer(url, all, "SIGKILL", scratch);
}

/** Writes the certificate, the accounts `admin` and `guest`, and what each of them may do. */
async function writeSecurity(
  folder: string,
  password: string,
): Promise<{ caFile: string; keyStore: string }> {
  const { caFile, certificateFile, keyFile } = await makeCertificates(folder);
  const keyStore = join(folder, "server.pem");
  const pem = await Promise.all([keyFile, certificateFile].map((it) => Deno.readTextFile(it)));
  await Deno.writeTextFile(keyStore, pem.join(""));

  const salt = randomBytes(16);
  const hash = pbkdf2Sync(password, salt, HASH_ROUNDS, 64, "sha1");
  const hashed = `${HASH_ROUNDS}:${salt.toString("hex")}:${hash.toString("hex")}`;
  await Deno.writeTextFile(join(folder, "passwords"), `admin:${hashed}\nguest:${hashed}\n`);
  await writeSettings(join(folder, "passwords.properties"), {
    "password-authenticator.name": "file",
    "file.password-file": join(folder, "passwords"),
  });

  await Deno.writeTextFile(join(folder, "access.json"), JSON.stringify(ACCESS_RULES));
  await writeSettings(join(folder, "access.properties"), {
    "access-control.name": "file",
    "security.config-file": join(folder, "access.json"),
  });
  return { caFile, keyStore };
}

async function startNode(
  programs: string,
  cwd: string,
  jvm: string[],
  settings: Settings,
): Promise<ServerProcess> {
  const home = join(dirname(programs), "opt/trino-server");
  await Deno.mkdir(join(cwd, "etc/catalog"), { recursive: true });
  // Loading all of its plugins would take most of the start.
  await Deno.mkdir(join(cwd, "plugin"));
  for (const plugin of PLUGINS) {
    await Deno.symlink(join(home, "plugin", plugin), join(cwd, "plugin", plugin));
  }
  for (const name of ["memory", "tpch"]) {
    await writeSettings(join(cwd, `etc/catalog/${name}.properties`), { "connector.name": name });
  }
  await writeSettings(join(cwd, "etc/config.properties"), {
    "node.environment": "test",
    "node.bind-ip": "127.0.0.1",
    "node.internal-address": "127.0.0.1",
    "http-server.log.enabled": false,
    "plugin.dir": join(cwd, "plugin"),
    ...settings,
  });
  // It would log every query, and all that a server prints is kept in memory.
  await writeSettings(join(cwd, "etc/log.properties"), { "io.trino.event": "WARN" });
  return await launch({
    program: join(programs, "java"),
    args: [
      ...JVM,
      ...jvm,
      "-Dconfig=etc/config.properties",
      "-Dlog.levels-file=etc/log.properties",
      ...["-cp", join(home, "lib/*")],
      "io.trino.server.TrinoServer",
    ],
    cwd,
    ready: (output) => output.includes("SERVER STARTED"),
  });
}

function writeSettings(file: string, settings: Settings): Promise<void> {
  const lines = Object.entries(settings).map(([name, value]) => `${name}=${value}\n`);
  return Deno.writeTextFile(file, lines.join(""));
}
