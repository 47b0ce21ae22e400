// The programs that tasks need, apart from Java.
import { existsSync, globSync } from "node:fs";
import { join } from "node:path";
import { which } from "../programs.ts";
import type { Prerequisite } from "./provide.ts";

/** Finds the first of these programs on PATH, in the cache, or in one of the `folders`. */
function program(names: string[], ...folders: string[]): Prerequisite["find"] {
  return (cached) => {
    const newestFirst = globSync(folders).sort().reverse();
    return names.map((name) => which(name, [...newestFirst, ...cached])).find(Boolean);
  };
}

/** A program whose package has the same name everywhere. */
function packaged(name: string, command: string, megabytes: number): Prerequisite {
  const id = name.toLowerCase();
  return { name, megabytes, find: program([command]), conda: id, apt: id, brew: id };
}

export const MAVEN: Prerequisite = packaged("Maven", "mvn", 20);
export const OPENSSL: Prerequisite = packaged("OpenSSL", "openssl", 20);
export const GIT: Prerequisite = packaged("Git", "git", 100);
export const PROMETHEUS: Prerequisite = packaged("Prometheus", "prometheus", 320);

export const NPM: Prerequisite = { ...packaged("npm", "npm", 200), conda: "nodejs", brew: "node" };

export const ACTIONLINT: Prerequisite = {
  ...packaged("actionlint", "actionlint", 12),
  apt: undefined,
};

/** Its path is that of `initdb`, beside which the server lies. */
export const POSTGRES: Prerequisite = {
  ...packaged("PostgreSQL", "initdb", 310),
  find: program(["initdb"], "/usr/lib/postgresql/*/bin"),
};

export const MYSQL: Prerequisite = {
  name: "MySQL or MariaDB",
  megabytes: 210,
  find: program(["mariadbd", "mysqld"], "/usr/sbin"),
  conda: "mysql-server",
  apt: "mariadb-server",
  brew: "mysql",
};

/** Its path is that of the Java which the package brings. */
export const TRINO: Prerequisite = {
  name: "Trino",
  megabytes: 1300,
  find: (cached) => cached.map((folder) => join(folder, "java")).find(existsSync),
  conda: "trino-server",
};

export const CHROMIUM: Prerequisite = {
  name: "Chromium",
  megabytes: 600,
  find: program(
    ["chromium", "google-chrome", "Chromium"],
    "/Applications/Chromium.app/Contents/MacOS",
  ),
  apt: "chromium",
  brew: "--cask chromium",
};
