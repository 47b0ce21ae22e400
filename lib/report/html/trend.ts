import { type Outcome, outcomeOf, outcomesIn, type RunDigest } from "../../results/digest.ts";
import type { CheckResult } from "../../results/results.ts";
import { formatCount } from "../../values/text.ts";
import { type Markup, markup } from "../markup.ts";
import { VERDICT_WORDS } from "../outcome.ts";

/** A check's recent past, as a chart and as what changed since its last run. */
export interface Trend {
  chart: Markup;
  change: string;
}

const STEP = 7;
const HEIGHT = 20;
const FLOOR = 6;

/** Gives each check's trend over these earlier runs, or nothing if it was in none of them. */
export function trends(history: RunDigest[]): (check: CheckResult) => Trend | undefined {
  const earlier = outcomesIn(history);
  return (check) => {
    const past = earlier(check).filter((outcome) => outcome !== undefined);
    if (past.length === 0) return undefined;
    const now = outcomeOf(check);
    return { chart: chart([now, ...past].reverse()), change: change(past[0], now) };
  };
}

function change(before: Outcome, now: Outcome): string {
  if (before.verdict !== now.verdict) return `${VERDICT_WORDS[before.verdict]} last run`;
  if (now.count === 0) return "";
  const delta = now.count - before.count;
  if (delta === 0) return "same as last run";
  return `${formatCount(Math.abs(delta))} ${delta > 0 ? "more" : "fewer"} than last run`;
}

function chart(outcomes: Outcome[]): Markup {
  const most = Math.max(1, ...outcomes.map((outcome) => outcome.count));
  const bars = new Map<string, string>();
  outcomes.forEach(({ verdict, count }, at) => {
    const share = verdict === "errored" ? 1 : count / most;
    const height = FLOOR + Math.ceil((HEIGHT - FLOOR) * share);
    bars.set(verdict, `${bars.get(verdict) ?? ""}M${at * STEP + 3} ${HEIGHT}v-${height}`);
  });
  const words = outcomes.map(({ verdict, count }) =>
    count > 0 ? `${verdict} (${formatCount(count)})` : verdict
  );
  const title = markup`<title>Recent runs, oldest first: ${words.join(", ")}</title>`;
  const paths = [...bars].map(([verdict, d]) => markup`<path class="${verdict}" d="${d}"/>`);
  const size = markup`width="${outcomes.length * STEP}" height="${HEIGHT}"`;
  return markup`<svg class="trend" role="img" ${size}>${title}${paths}</svg>`;
}
