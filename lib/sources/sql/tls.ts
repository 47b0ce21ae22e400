import type { ConnectionOptions } from "node:tls";
import { fail, messageOf } from "../../values/problem.ts";
import { escapeControls, quote } from "../../values/text.ts";
import type { Connection } from "../source.ts";
import { refuseUri } from "./parameters.ts";

/** How to encrypt a link. */
export interface Tls {
  /** Whether a server without TLS is refused. */
  required: boolean;
  verify: "nothing" | "issuer" | "issuer and host";
  /** PEM text of the trusted CA and of the client's certificate and key. */
  pem: { ca?: string; cert?: string; key?: string };
}

type Mode = Omit<Tls, "pem">;

const VERIFY_CA: Mode = { required: true, verify: "issuer" };
const VERIFY_FULL: Mode = { required: true, verify: "issuer and host" };

// PostgreSQL's names for each mode, then MySQL's, then those of the Node and Go drivers.
const MODES: [RegExp, Mode | undefined][] = [
  [/^(disable|disabled|false|0)$/, undefined],
  [/^(allow|prefer|preferred)$/, { required: false, verify: "nothing" }],
  [/^(require|required|no-verify|skip-verify)$/, { required: true, verify: "nothing" }],
  [/^verify[-_]ca$/, VERIFY_CA],
  [/^(verify[-_](full|identity)|true|1|\{"rejectunauthorized":true\})$/, VERIFY_FULL],
];

/** The encryption that a connection asks for, if any. `options` are the parameters of its URI. */
export function tlsOf(connection: Connection, options: Map<string, string>): Tls | undefined {
  const root = connection.caFile ?? options.get("sslrootcert");
  const certFile = options.get("sslcert");
  const keyFile = options.get("sslkey");
  // Prisma's way to ask for verification, alone or beside `sslmode=require`.
  const isStrict = options.get("sslaccept")?.toLowerCase() === "strict";
  // JDBC's older switch. It says whether to encrypt, and any `sslmode` says how.
  const useSsl = options.get("useSSL")?.toLowerCase();
  const mode = modeNamed(connection, options.get("sslmode") ?? defaultMode(root, useSsl));
  if (!mode && useSsl === "true") {
    refuseUri(connection, 'it has "useSSL=true", yet turns TLS off', "Remove one of the two.");
  }
  if (!mode) {
    if (!root && !certFile && !keyFile && !isStrict) return undefined;
    refuseUri(connection, "it asks for a certificate, yet turns TLS off", "Remove one of the two.");
  }
  if (!certFile !== !keyFile) {
    const fix = 'Give both, which may be one file. The certificate of a CA goes in "sslrootcert".';
    refuseUri(connection, 'its URI has only one of "sslcert" and "sslkey"', fix);
  }
  const client = { cert: readPem(connection, certFile), key: readPem(connection, keyFile) };
  // A public CA signs for anyone, so only the host name tells this server from another.
  if (root === "system") return { ...VERIFY_FULL, pem: { ...client, ca: systemRoots() } };
  if (isStrict) return { ...VERIFY_FULL, pem: { ...client, ca: readPem(connection, root) } };
  // Whoever names a CA expects it to be checked, whatever the mode.
  const checked = root && mode.verify === "nothing" ? VERIFY_CA : mode;
  const required = checked.required || useSsl === "true";
  return { ...checked, required, pem: { ...client, ca: readPem(connection, root) } };
}

/** The options of `node:tls` that encrypt a link in this way. */
export function tlsOptions({ pem, verify }: Tls): ConnectionOptions {
  return {
    ...pem,
    rejectUnauthorized: verify !== "nothing",
    ...verify !== "issuer and host" && { checkServerIdentity: () => undefined },
  };
}

function defaultMode(root: string | undefined, useSsl: string | undefined): string {
  if (root) return "verify-full";
  return useSsl === "false" ? "disable" : "prefer";
}

function modeNamed(connection: Connection, name: string): Mode | undefined {
  const [, mode] = MODES.find(([pattern]) => pattern.test(name.toLowerCase())) ?? refuseUri(
    connection,
    // The value is not shown, as it holds the password in `sslmode=require;password=secret`.
    'its "sslmode" is not a TLS mode',
    'Set "sslmode" to disable, prefer, require, verify-ca or verify-full.',
  );
  return mode;
}

// The runtime's own public roots stay, for a container that has none installed.
function systemRoots(): string {
  const { getCACertificates } = process.getBuiltinModule("node:tls");
  return [...getCACertificates("system"), ...getCACertificates("default")].join("\n");
}

function readPem(connection: Connection, file: string | undefined): string | undefined {
  if (!file) return undefined;
  try {
    const text = Deno.readTextFileSync(file);
    if (!text.includes("-----BEGIN ")) throw new Error(`${quote(file)} is not a PEM file`);
    return text;
  } catch (error) {
    const message = `Cannot use ${quote(connection.name)}: ${escapeControls(messageOf(error))}`;
    fail("profile.invalid", message, "Correct the path of the certificate or key file.");
  }
}
