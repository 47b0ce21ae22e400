import { join } from "node:path";
import { PROMETHEUS } from "../setup/prerequisites.ts";
import { provide } from "../setup/provide.ts";
import { freePort, launch, scratchFolder } from "./process.ts";

/** A running Prometheus. */
export interface Prometheus extends AsyncDisposable {
  /** The series that an expression gives now. */
  query(expression: string): Promise<{ metric: Record<string, string>; value: [number, string] }[]>;
}

/** Starts a Prometheus that scrapes `url` with a token, and evaluates the text of a rules file. */
export async function startPrometheus(
  url: string,
  token: string,
  rules: string,
): Promise<Prometheus> {
  const program = await provide(PROMETHEUS);
  await using starting = new AsyncDisposableStack();
  const { path } = starting.use(scratchFolder("prometheus"));
  const job = {
    job_name: "graphcheck",
    authorization: { credentials: token },
    static_configs: [{ targets: [new URL(url).host] }],
  };
  const config = {
    global: { scrape_interval: "1s", evaluation_interval: "1s" },
    rule_files: ["rules.yml"],
    scrape_configs: [job],
  };
  await Deno.writeTextFile(join(path, "prometheus.yml"), JSON.stringify(config));
  await Deno.writeTextFile(join(path, "rules.yml"), rules);
  const address = `127.0.0.1:${freePort()}`;
  const server = await launch({
    program,
    // By default, Debian's build uses the system's own configuration and store.
    args: [
      `--web.listen-address=${address}`,
      "--config.file=prometheus.yml",
      "--storage.tsdb.path=data",
    ],
    cwd: path,
    ready: (output) => output.includes("ready to receive web requests"),
  });
  starting.defer(() => server.end("SIGKILL"));
  const running = starting.move();
  return {
    async query(query) {
      const response = await fetch(
        `http://${address}/api/v1/query?${new URLSearchParams({ query })}`,
      );
      return (await response.json()).data.result;
    },
    [Symbol.asyncDispose]: () => running.disposeAsync(),
  };
}
