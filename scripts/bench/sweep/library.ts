import { join } from "node:path";
import {
  listOffenders,
  loadResults,
  loadSuite,
  planSuites,
  runSuites,
  scanGraph,
  waiveOffenders,
  watchSuites,
} from "../../../mod.ts";
import { removeWaivers } from "./commands.ts";
import { type Entry, timed } from "./entry.ts";
import type { Site } from "./site.ts";

const CHECK = "library/entity-described";

/** Every function of the library, in this program. */
export const LIBRARY_CALLS: Entry[] = [
  call("`loadSuite`", ({ many }) => loadSuite(many)),
  call("`loadResults`", ({ cwd }) => loadResults(join(cwd, ".graphcheck/runs/latest"))),
  call("`runSuites`", ({ cwd }) => runSuites({ cwd, suites: ["library"] })),
  call("`planSuites`", ({ cwd }) => planSuites({ cwd })),
  call("`listOffenders`", ({ cwd }) => listOffenders(CHECK, () => {}, { cwd })),
  { name: "`waiveOffenders`", time: timeWaiving },
  call("`scanGraph`", ({ cwd }) => scanGraph({ cwd, draft: true })),
  call("`watchSuites`, one round", async ({ cwd }) => {
    await using watch = await watchSuites({ cwd });
    await watch.idle();
  }),
  endpoint("/", 200),
  // Some checks fail.
  endpoint("/checks", 503),
  endpoint("/metrics", 200),
];

function call(name: string, work: (site: Site) => unknown): Entry {
  return { name, time: (site) => timed(() => work(site)) };
}

async function timeWaiving(site: Site): Promise<number> {
  await removeWaivers(site);
  const cwd = join(site.cwd, "waived");
  return await timed(async () => {
    const { refused } = await waiveOffenders(CHECK, { cwd, reason: "known" });
    if (refused.length > 0) throw new Error(JSON.stringify(refused));
  });
}

/** A request to a watch that has ended its first round. */
function endpoint(path: string, status: number): Entry {
  return {
    name: `\`watchSuites\`, GET \`${path}\``,
    async time({ cwd }) {
      await using watch = await watchSuites({ cwd, addr: "127.0.0.1:0" });
      await watch.idle();
      return await timed(async () => {
        const response = await fetch(new URL(path, watch.url));
        const body = await response.text();
        if (response.status !== status) throw new Error(`It answered ${response.status}: ${body}`);
      });
    },
  };
}
