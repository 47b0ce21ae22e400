import { join, resolve } from "node:path";
import * as z from "zod";
import { missingPasswordFix } from "../sources/fixes.ts";
import type { Connection } from "../sources/source.ts";
import { text } from "../rules/options.ts";
import { fail } from "../values/problem.ts";
import { quote } from "../values/text.ts";
import type { ValueMap } from "../values/value.ts";
import { readText } from "./read_text.ts";
import { isSqlUri, locate } from "./uri.ts";
import { neo4jInFile, neo4jVariables, type Variables } from "./variables.ts";
import { varsSchema } from "./vars/given.ts";
import { YamlFile, type YamlKind } from "./yaml/file.ts";
import { exists } from "../results/paths.ts";

/** The file that holds a project's connections. */
export const PROFILES_FILE = "profiles.yml";

/** The databases that a project can reach. */
export interface Profiles {
  names: string[];
  defaultName: string;
  /** The variables of a profile, or of the default one. It looks up no password. */
  vars?(name?: string): ProfileVars;
  /** A profile by name, or the default one, with its password looked up. */
  connection(name?: string): Connection;
}

/** The `vars` of a profile, and its name. */
export interface ProfileVars {
  name: string;
  vars: ValueMap;
}

const profile = z.strictObject({
  uri: z.string(),
  user: z.string().nullish(),
  database: text.nullish(),
  password: z.string().nullish(),
  password_env: z.string().nullish(),
  ca_file: text.nullish(),
  allow_write_access: z.stringbool({ error: "must be true or false" }).nullish(),
  allow_hidden_data: z.stringbool({ error: "must be true or false" }).nullish(),
  vars: varsSchema.optional(),
});

const schema = z.strictObject({ default: z.string(), profiles: z.record(z.string(), profile) });

type Written = z.output<typeof schema>;

type WrittenProfile = Written["profiles"][string] & Pick<Connection, "origin">;

// Only `profiles.NAME.vars` is read as a suite's values are, and not a profile that is named "vars".
const VARS_ARE_DATA = { dataKeys: new Set(["vars"]), dataDepth: 2 };

/** The name of the profile that the `NEO4J_` variables make. */
const ENVIRONMENT = "environment";

/**
 * Reads the profiles.yml in `root`. The `NEO4J_` variables give the default profile if there is no
 * such file, or if those of `--env-file` name another graph than its default. A SQL default stays.
 */
export function loadProfiles(root: string, variables: Variables): Profiles {
  const path = join(root, PROFILES_FILE);
  const written = exists(path) ? fromFile(path) : undefined;
  const profiles: Record<string, WrittenProfile> = { ...written?.profiles };
  let defaultName = written?.default ?? ENVIRONMENT;
  if (!written || namesAnother(variables, profiles[defaultName])) {
    // The file may only be there for the graph that the default's tables are compared with.
    const defaultIsSql = written && isSqlUri(profiles[defaultName].uri);
    if (!defaultIsSql) defaultName = ENVIRONMENT;
    const described = fromVariables(variables);
    // Without its CA, a bolt:// link to a profile's own server would not even be encrypted.
    const sameServer = Object.values(profiles)
      .find(({ uri, ca_file }) => ca_file && uri.trim() === described.uri);
    const wouldReplaceSql = defaultIsSql && defaultName === ENVIRONMENT;
    if (!wouldReplaceSql) profiles[ENVIRONMENT] = { ...described, ca_file: sameServer?.ca_file };
  }
  const names = Object.keys(profiles);
  const named = (name: string): WrittenProfile => {
    if (names.includes(name)) return profiles[name];
    const fix = `Use one of ${names.map(quote).join(", ")}, or add it to ${PROFILES_FILE}.`;
    fail("profile.not_found", `No profile is named ${quote(name)}`, fix);
  };
  return {
    names,
    defaultName,
    vars: (name = defaultName) => ({ name, vars: named(name).vars ?? {} }),
    connection: (name = defaultName) => connect(name, named(name), root, variables),
  };
}

function fromFile(path: string): Written {
  const code = "profile.invalid";
  const mayBeBlank = ["password", "password_env"];
  const kind: YamlKind = {
    code: () => code,
    secret: true,
    asTyped: true,
    mayBeBlank,
    ...VARS_ARE_DATA,
  };
  return new YamlFile(readText(path, PROFILES_FILE, code), PROFILES_FILE, kind).readAll(schema);
}

// Someone who passes Aura's file means that database, and its password must not go to another.
function namesAnother(variables: Variables, profile: WrittenProfile | undefined): boolean {
  const { uri, user, database } = neo4jInFile(variables);
  if (uri === undefined || !profile) return false;
  return uri !== profile.uri.trim() ||
    (user !== undefined && user !== (profile.user ?? "neo4j")) ||
    (database !== undefined && database !== profile.database);
}

function fromVariables(variables: Variables): WrittenProfile {
  const { uri, user, database } = neo4jVariables(variables);
  if (uri === undefined) {
    fail(
      "profile.missing",
      `There is no ${PROFILES_FILE}, and NEO4J_URI is not set`,
      "Set NEO4J_URI, NEO4J_USERNAME and NEO4J_PASSWORD, name a file that sets them with " +
        '--env-file, name a project with --project, or run "graphcheck init".',
    );
  }
  return { uri, user, database, password_env: "NEO4J_PASSWORD", origin: "variables" };
}

function connect(
  name: string,
  written: WrittenProfile,
  root: string,
  variables: Variables,
): Connection {
  const { password_env: variable, ca_file: caFile, origin = "profile" } = written;
  const place = origin === "variables" ? "the variable NEO4J_URI" : `profile ${quote(name)}`;
  const { uri, provider } = locate(written.uri, root, place);
  const connection = {
    name,
    provider,
    uri,
    origin,
    password: (variable && variables.get(variable)) || (written.password ?? undefined),
    // A password typed into password_env by mistake must not be echoed.
    passwordVariable: variable && /^[A-Z][A-Z\d_]*$/.test(variable) ? variable : undefined,
    user: written.user ?? (provider === "neo4j" ? "neo4j" : undefined),
    database: written.database ?? undefined,
    caFile: caFile ? resolve(root, caFile) : undefined,
    allowWriteAccess: written.allow_write_access ?? false,
    allowHiddenData: written.allow_hidden_data ?? false,
  };
  // Whether a Neo4j server needs a password shows when it is asked to do without one.
  if (connection.password === undefined && variable && provider !== "neo4j") {
    const message = `Profile ${quote(name)} has no password`;
    fail("profile.password_missing", message, missingPasswordFix(connection));
  }
  return connection;
}
