// Soda Core as a black box: how it is started, and whether its report agrees with ours.
import { stringify } from "yaml";
import { measuredOf } from "../../../lib/results/outcome/measured.ts";
import type { Results } from "../../../lib/results/results.ts";
import { cachePath } from "../../cache.ts";
import { installFromPypi } from "../rival.ts";
import { CHECKS, type PairedCheck } from "./orders.ts";

/** Soda sends telemetry unless this is set, also on its very first start. */
export const SODA_ENV = { SODA_CORE_TELEMETRY_ENABLED: "false", DO_NOT_TRACK: "1" };

/** The arguments that verify `contract.yml` on the database of `source.yml`. */
export const SODA_ARGS = ["contract", "verify", "-ds", "source.yml", "-c", "contract.yml"];

/** Installs Soda Core once, and returns its program. */
export function installSoda(): Promise<string> {
  return installFromPypi(cachePath("soda-postgres"), "soda-postgres==4.28.0", "soda");
}

/** Its data source, named `shop`, for a PostgreSQL URL. */
export function sodaSource(url: string): string {
  const { hostname: host, port, username: user, password, pathname } = new URL(url);
  const connection = { host, port: Number(port), user, password, database: pathname.slice(1) };
  return stringify({ type: "postgres", name: "shop", connection });
}

/** Where the table that Soda printed differs from our results, in a verdict or a count. */
export function sodaDisagreements(results: Results, printed: string): string[] {
  const blocks = printed.split(/^\+[-=+]+$/m);
  return CHECKS.flatMap((check) => {
    const result = results.checks.find(({ id }) => id === check.id);
    const block = blocks.find((it) => it.includes(`| ${check.id} `)) ?? "";
    const ours = `${result?.verdict} ${result && figureOf(check, measuredOf(result))}`;
    const verdict = /\b(PASS|FAIL)ED\b/.exec(block)?.[1].toLowerCase();
    const figure = new RegExp(`\\b${check.figure ?? "check_rows_tested"}: (\\d+)`).exec(block)?.[1];
    const theirs = `${verdict} ${figure}`;
    return verdict && ours === theirs ? [] : [`${check.id}: ours is ${ours}, and Soda's ${theirs}`];
  });
}

// We count both rows of a pair of duplicates, and Soda the second. The table has only pairs.
function figureOf(
  { figure }: PairedCheck,
  measured: ReturnType<typeof measuredOf>,
): number | undefined {
  if (figure === undefined) return measured.population;
  return figure === "duplicate_count" ? measured.violations! / 2 : measured.violations;
}
