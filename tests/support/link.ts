import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

/** A loopback proxy in front of a test's own server, which the test can break. */
export interface Link extends Disposable {
  /** The server's URI, by way of the proxy. */
  uri: string;
  /** Stops passing bytes, now and on later connections, while every socket stays open. */
  freeze(): void;
  /** Closes every connection made so far. */
  cut(): void;
  /** While it is set, each new connection is closed at once. */
  isDown: boolean;
}

/** Starts a proxy to the server at `uri`, on the loopback address `host`. */
export async function linkTo(uri: string, host = "127.0.0.1"): Promise<Link> {
  const url = new URL(uri);
  const target = { host: url.hostname, port: Number(url.port) };
  const sockets: Socket[] = [];
  let frozen = false;
  const proxy = createServer((near) => {
    if (link.isDown) return near.destroy();
    const far = connect(target);
    for (const [from, to] of [[near, far], [far, near]]) {
      sockets.push(from);
      from.on("data", (bytes) => frozen || to.write(bytes));
      from.on("error", () => {}).on("close", () => frozen || to.end());
    }
  });
  await once(proxy.listen(0, host), "listening");
  url.host = `${host}:${(proxy.address() as AddressInfo).port}`;
  const cut = (): void => sockets.splice(0).forEach((socket) => socket.destroy());
  const link: Link = {
    uri: url.href,
    isDown: false,
    freeze: () => frozen = true,
    cut,
    [Symbol.dispose]() {
      cut();
      proxy.close();
    },
  };
  return link;
}
