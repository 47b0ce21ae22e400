import { Buffer } from "node:buffer";
import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import type { AddressInfo } from "node:net";
import { trinoUri } from "../../support/trino.ts";

/** What the real server answered. */
export interface Passed {
  status: number;
  text: string;
}

/** Takes a request in the server's place. `pass` hands it on, and gives the real answer. */
export type Gateway = (
  request: http.IncomingMessage,
  response: http.ServerResponse,
  pass: () => Promise<Passed>,
) => unknown;

/** Sends an answer of the real server on to the client. */
export function reply(response: http.ServerResponse, { status, text }: Passed): void {
  response.writeHead(status).end(text);
}

/** A loopback gateway without TLS, in front of the real Trino, to which it signs in itself. */
export async function gatewayToTrino(gateway: Gateway) {
  const real = new URL(trinoUri("tpch/tiny"));
  const agent = new https.Agent({
    keepAlive: true,
    ca: await Deno.readTextFile(real.searchParams.get("sslrootcert")!),
  });
  const server = http.createServer(async (request, response) => {
    const body = Buffer.concat(await Array.fromAsync(request));
    const { host: _host, "accept-encoding": _zipped, ...headers } = request.headers;
    async function pass(): Promise<Passed> {
      const { hostname, port, username, password } = real;
      const { method, url: path } = request;
      const auth = `${username}:${password}`;
      const onward = https.request({ hostname, port, method, path, headers, auth, agent });
      const [answer] = await once(onward.end(body), "response");
      const text = Buffer.concat(await Array.fromAsync<Buffer>(answer)).toString();
      return { status: answer.statusCode, text };
    }
    await Promise.try(gateway, request, response, pass).catch(() => response.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    origin,
    uri: `trino+http://admin@${origin}/tpch/tiny`,
    [Symbol.dispose]() {
      server.closeAllConnections();
      server.close();
      agent.destroy();
    },
  };
}
