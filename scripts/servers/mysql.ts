import { basename, dirname, join } from "node:path";
import { run } from "../programs.ts";
import { MYSQL } from "../setup/prerequisites.ts";
import { provide } from "../setup/provide.ts";
import { makeCertificates } from "./certificates.ts";
import { freePort, launch, scratchFolder } from "./process.ts";
import { type SqlServer, sqlServer } from "./sql.ts";

/** Starts a throwaway MariaDB or MySQL, installing one first if need be. It never outlives this script. */
export async function startMysql(): Promise<SqlServer> {
  const program = await provide(MYSQL);
  const mariadb = basename(program) === "mariadbd";
  const scratch = scratchFolder("mysql");
  const file = (name: string): string => join(scratch.path, name);
  const { caFile, certificateFile, keyFile } = await makeCertificates(file("tls"));
  const password = `pw-${crypto.randomUUID()}`;
  await Deno.writeTextFile(
    file("init.sql"),
    `CREATE USER admin@'127.0.0.1' IDENTIFIED BY '${password}';
     GRANT ALL ON *.* TO admin@'127.0.0.1' WITH GRANT OPTION;
     ALTER USER root@localhost ACCOUNT LOCK;
     CREATE DATABASE IF NOT EXISTS test;`,
  );

  const base = dirname(dirname(program));
  const common = [
    "--no-defaults",
    `--basedir=${base}`,
    `--datadir=${file("data")}`,
    "--skip-name-resolve",
    "--innodb-flush-log-at-trx-commit=0",
    "--innodb-doublewrite=OFF",
    ...Deno.uid() === 0 ? ["--user=root"] : [],
    ...mariadb ? [] : ["--innodb-redo-log-capacity=16M", "--skip-log-bin", "--loose-mysqlx=OFF"],
  ];
  if (mariadb) await run(join(base, "bin", "mariadb-install-db"), [...common, "--skip-test-db"]);
  else await run(program, [...common, "--initialize-insecure"]);

  const port = freePort();
  const server = await launch({
    program,
    args: [
      ...common,
      `--port=${port}`,
      "--bind-address=127.0.0.1",
      `--socket=${file("socket")}`,
      `--init-file=${file("init.sql")}`,
      // Tests show that graphcheck writes no file even where the server would allow it.
      "--secure-file-priv=",
      `--ssl-cert=${certificateFile}`,
      `--ssl-key=${keyFile}`,
    ],
    ready: (output) => output.includes("ready for connections"),
  });
  const url = `mysql://admin:${password}@127.0.0.1:${port}/test?ssl-ca=${caFile}`;
  return sqlServer(url, server, "SIGKILL", scratch);
}
