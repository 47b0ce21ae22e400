// The HTTP server: its limits, and who gets as far as a route.
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo, Socket } from "node:net";
import { fail, messageOf } from "../../values/problem.ts";
import { acceptsHost, acceptsToken, type Listener } from "./listener.ts";
import { type Reply, textReply } from "./reply.ts";

const MAX_HEADER_BYTES = 16 * 1024;
const MAX_CONNECTIONS = 256;

/** From the moment of connecting, how long a request may take to arrive, and its reply to be read. */
const REQUEST_MS = 5000;
const REPLY_MS = 60_000;

const TOO_SLOW = "HTTP/1.1 408 Request Timeout\r\nConnection: close\r\nContent-Length: 0\r\n\r\n";

const UNAUTHORIZED: Reply = {
  status: 401,
  contentType: "application/json",
  body: '{"error":"unauthorized","message":"Bearer token required"}',
  headers: { "www-authenticate": "Bearer" },
};

/** Answers a request that may be answered. */
export type Route = (url: URL) => Promise<Reply>;

/** Starts to serve. Each connection carries one request, so that none can be kept open for long. */
export async function serveHttp(
  listener: Listener,
  route: Route,
  requestMs = REQUEST_MS,
): Promise<{ url: string } & AsyncDisposable> {
  const deadlines = new Map<Socket, ReturnType<typeof setTimeout>>();
  const server = createServer({ maxHeaderSize: MAX_HEADER_BYTES }, async (request, response) => {
    const { socket } = request;
    clearTimeout(deadlines.get(socket));
    deadlines.set(socket, setTimeout(() => socket.destroy(), REPLY_MS));
    const { status, contentType, body, headers } = await replyTo(request, listener, route)
      .catch(() => textReply(500, "internal error"));
    response.writeHead(status, {
      "content-type": contentType,
      "cache-control": "no-store",
      "x-content-type-options": "nosniff",
      connection: "close",
      ...headers,
    }).end(body);
  });
  server.maxConnections = MAX_CONNECTIONS;
  server.on("connection", (socket) => {
    deadlines.set(
      socket,
      setTimeout(() => socket.end(TOO_SLOW, () => socket.destroy()), requestMs),
    );
    socket.once("close", () => {
      clearTimeout(deadlines.get(socket));
      deadlines.delete(socket);
    });
  });

  const { host, port } = listener;
  try {
    await once(server.listen(port, host.replace(/[[\]]/g, "")), "listening");
  } catch (error) {
    const message = `Cannot listen on ${host}:${port}: ${messageOf(error)}`;
    fail("watch.cannot_listen", message, "Choose another address with --addr.");
  }
  return {
    url: `http://${host}:${(server.address() as AddressInfo).port}`,
    async [Symbol.asyncDispose]() {
      const closed = once(server.close(), "close");
      for (const socket of deadlines.keys()) socket.destroy();
      await closed;
    },
  };
}

async function replyTo(request: IncomingMessage, listener: Listener, route: Route): Promise<Reply> {
  const { method, headers } = request;
  const url = URL.parse(`http://watch${request.url}`);
  if (!url) return textReply(400, "bad request");
  if (!acceptsHost(listener, headers.host)) return textReply(403, "unknown host");
  if (headers["transfer-encoding"] || Number(headers["content-length"]) > 0) {
    return textReply(413, "a request has no body here");
  }
  if (method !== "GET" && method !== "HEAD") {
    return { ...textReply(405, "method not allowed"), headers: { allow: "GET, HEAD" } };
  }
  if (url.pathname === "/healthz") return textReply(200, "ok");
  // Before any route, so that not even the name of a check can be tried out.
  if (!acceptsToken(listener, headers.authorization)) return UNAUTHORIZED;
  return await route(url);
}
