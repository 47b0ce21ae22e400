import { dirname, join } from "node:path";
import { run } from "../programs.ts";
import { POSTGRES } from "../setup/prerequisites.ts";
import { provide } from "../setup/provide.ts";
import { makeCertificates } from "./certificates.ts";
import { freePort, launch, scratchFolder } from "./process.ts";
import { type SqlServer, sqlServer } from "./sql.ts";

const NOBODY = 65534;

/** Starts a throwaway PostgreSQL, installing it first if need be. It never outlives this script. */
export async function startPostgres(): Promise<SqlServer> {
  const programs = dirname(await provide(POSTGRES));
  const scratch = scratchFolder("postgres");
  const cwd = scratch.path;
  const { caFile, certificateFile, keyFile } = await makeCertificates(cwd);
  const password = `pw-${crypto.randomUUID()}`;
  await Deno.writeTextFile(join(cwd, "password"), password);

  // PostgreSQL refuses to run as root.
  const account = Deno.uid() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  if (account) await run("chown", ["-R", `${NOBODY}:${NOBODY}`, cwd]);
  const init = "-D data -U postgres --pwfile=password -A scram-sha-256 -E UTF8 --no-locale -N";
  await run(join(programs, "initdb"), init.split(" "), { cwd, ...account });

  const port = freePort();
  const settings = {
    port,
    listen_addresses: "127.0.0.1",
    unix_socket_directories: "",
    fsync: "off",
    log_min_error_statement: "panic",
    ssl: "on",
    ssl_cert_file: certificateFile,
    ssl_key_file: keyFile,
  };
  const server = await launch({
    program: join(programs, "postgres"),
    args: ["-D", "data", ...Object.entries(settings).map(([name, value]) => `--${name}=${value}`)],
    cwd,
    ...account,
    ready: (output) => output.includes("ready to accept connections"),
    // SIGKILL would leave the backends running.
    abortSignal: "SIGQUIT",
  });
  const url = `postgres://postgres:${password}@127.0.0.1:${port}/postgres?sslrootcert=${caFile}`;
  return sqlServer(url, server, "SIGQUIT", scratch);
}
