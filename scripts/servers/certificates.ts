import { join } from "node:path";
import { run } from "../programs.ts";
import { OPENSSL } from "../setup/prerequisites.ts";
import { provide } from "../setup/provide.ts";

/** Files of a private CA and of a certificate that it signed for localhost and 127.0.0.1. */
export interface Certificates {
  caFile: string;
  certificateFile: string;
  keyFile: string;
}

/** Makes a new private CA and a server certificate in `folder`. */
export async function makeCertificates(folder: string): Promise<Certificates> {
  const openssl = await provide(OPENSSL);
  await Deno.mkdir(folder, { recursive: true });
  const issue = (args: string) =>
    run(openssl, `req -x509 -newkey rsa:2048 -nodes -days 365 ${args}`.split(" "), { cwd: folder });
  await issue("-subj /CN=graphcheck-test-ca -keyout ca.key -out ca.crt");
  await issue(
    "-subj /CN=localhost -keyout server.key -out server.crt -CA ca.crt -CAkey ca.key " +
      "-addext basicConstraints=CA:FALSE -addext subjectAltName=DNS:localhost,IP:127.0.0.1",
  );
  return {
    caFile: join(folder, "ca.crt"),
    certificateFile: join(folder, "server.crt"),
    keyFile: join(folder, "server.key"),
  };
}
