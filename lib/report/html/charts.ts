// A picture of each kind of anomaly.
import type {
  AnomalyChart,
  MixChart,
  SeriesChart,
  SpreadChart,
} from "../../results/outcome/anomalies.ts";
import { formatCount, formatPercent } from "../../values/text.ts";
import { type Content, type Markup, markup } from "../markup.ts";

/** In pixels. Labels stand left of the plot and under it. */
const PLOT = { left: 62, right: 312, top: 16, bottom: 84 };
const SIZE = { width: 320, height: 102 };
const BINS = 25;
/** Positive numbers that span this factor are drawn on a logarithmic scale. */
const LOG_SPAN = 100;
const MOST_CATEGORIES = 6;

/** A figure over time with its expected band, or a distribution before and now. */
export function chartOf(chart: AnomalyChart | null): Content {
  switch (chart?.kind) {
    case "series":
      return chart.points.length > 1 && series(chart);
    case "spread":
      return chart.before.length > 0 && chart.now.length > 0 && spread(chart);
    case "mix":
      return mix(chart);
  }
}

function series({ unit, points, low, high }: SeriesChart): Markup {
  const format = (value: number): string =>
    unit === "share" ? formatPercent(value, 1) : formatNumber(value);
  const values = points.map(({ value }) => value);
  const all = [...values, low, high].filter((it) => it !== null);
  const least = Math.min(...all);
  const most = Math.max(...all);
  // The margin keeps the band in view where it has no limit.
  const y = scale(least, most, PLOT.bottom - 6, PLOT.top + 6);
  const x = scale(0, values.length - 1, PLOT.left + 6, PLOT.right - 6);
  const last = values.length - 1;

  const bandTop = high === null ? PLOT.top : y(high);
  const bandHeight = (low === null ? PLOT.bottom : y(low)) - bandTop;
  const limits = [
    low !== null && `at least ${format(low)}`,
    high !== null && `at most ${format(high)}`,
  ];
  const expected = `expected now: ${limits.filter(Boolean).join(", ")}`;
  const past = values.slice(0, last).map((value, at) => `${x(at)},${y(value)}`);
  const day = (at: number): string => String(points[at].at).slice(0, 10);
  return figure(`${values.map(format).join(", ")}; ${expected}`, [
    markup`<rect class="band" x="${PLOT.left}" y="${bandTop}" width="${
      PLOT.right - PLOT.left
    }" height="${bandHeight}"/>`,
    markup`<polyline class="before" points="${past.join(" ")}"/>`,
    markup`<polyline class="now" points="${past.at(-1)} ${x(last)},${y(values[last])}"/>`,
    values.map((value, at) => {
      const look = at === last ? markup`class="now" r="4"` : markup`class="before" r="2.5"`;
      return markup`<circle ${look} cx="${x(at)}" cy="${y(value)}"/>`;
    }),
    label(expected, PLOT.left, PLOT.top - 5),
    [most, least].map((value) => label(format(value), PLOT.left - 5, y(value) + 4, "end")),
    label(day(0), PLOT.left, SIZE.height - 4),
    label("now", PLOT.right, SIZE.height - 4, "end"),
  ]);
}

function spread({ unit, before, now }: SpreadChart): Markup {
  const format = unit === "time" ? formatDay : formatNumber;
  const least = Math.min(...before, ...now);
  const most = Math.max(...before, ...now);
  const isLog = unit !== "time" && least > 0 && most / least >= LOG_SPAN;
  const stretch = isLog ? Math.log : (value: number): number => value;
  const position = scale(stretch(least), stretch(most), 0, BINS - 1);
  const step = (PLOT.right - PLOT.left) / BINS;
  const rowHeight = (PLOT.bottom - PLOT.top) / 2;
  const rows = Object.entries({ before, now }).map(([name, quantiles], row) => {
    const floor = PLOT.top + rowHeight * (row + 1);
    const shares = sharesInBins(quantiles.map((value) => position(stretch(value))));
    const height = scale(0, Math.max(...shares), 0, rowHeight - 5);
    const bars = shares.map((share, bin) =>
      share > 0
        ? `M${PLOT.left + bin * step} ${floor}v-${height(share) + 1}h${step - 1}V${floor}`
        : ""
    );
    return [
      markup`<path class="axis" d="M${PLOT.left} ${floor}H${PLOT.right}"/>`,
      markup`<path class="${name}" d="${bars.join("")}"/>`,
      label(name, PLOT.left - 5, floor - 2, "end"),
    ];
  });
  const median = (quantiles: number[]): string => format(quantiles[quantiles.length >> 1]);
  const medians = `median ${median(before)} → ${median(now)}`;
  return figure(medians, [
    rows,
    label(medians, PLOT.left, PLOT.top - 5),
    label(format(least), PLOT.left, SIZE.height - 4),
    isLog && label("log scale", (PLOT.left + PLOT.right) / 2, SIZE.height - 4, "middle"),
    label(format(most), PLOT.right, SIZE.height - 4, "end"),
  ]);
}

// Equally many values lie between each two quantiles, and are spread over the bins between them.
function sharesInBins(positions: number[]): number[] {
  const shares = new Array<number>(BINS).fill(0);
  const bins = positions.map(Math.round);
  for (let at = 0; at < Math.max(1, bins.length - 1); at++) {
    const first = bins[at];
    const last = bins[at + 1] ?? first;
    for (let bin = first; bin <= last; bin++) shares[bin] += 1 / (last - first + 1);
  }
  return shares;
}

function mix({ categories }: MixChart): Markup {
  const moved = ({ before, now }: MixChart["categories"][number]): number => Math.abs(now - before);
  const bar = (look: string, share: number): Markup =>
    markup`<i class="${look}" style="width:${Math.round(share * 100)}%"></i>`;
  const rows = categories.toSorted((a, b) => moved(b) - moved(a)).slice(0, MOST_CATEGORIES)
    .map(({ name, before, now }) =>
      markup`<code title="${name}">${name}</code><span>${bar("before", before)}${
        bar("now", now)
      }</span>
<small>${formatPercent(before, 1)} → <b>${formatPercent(now, 1)}</b></small>`
    );
  return markup`<div class="chart mix">${rows}</div>`;
}

function figure(description: string, parts: Content): Markup {
  return markup`<svg class="chart" role="img" aria-label="${description}" viewBox="0 0 ${SIZE.width} ${SIZE.height}">${parts}</svg>`;
}

function label(text: string, x: number, y: number, anchor = "start"): Markup {
  return markup`<text x="${x}" y="${y}" text-anchor="${anchor}">${text}</text>`;
}

/** Maps one range onto another, to a tenth. A range of one value maps to the middle. */
function scale(least: number, most: number, from: number, to: number): (value: number) => number {
  return (value) => {
    const share = most > least ? (value - least) / (most - least) : 0.5;
    return Math.round(10 * (from + share * (to - from))) / 10;
  };
}

// Short enough for the margin of a plot.
function formatNumber(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e12) return value.toExponential(2);
  if (size >= 1e6) return `${Number((value / 1e6).toPrecision(4))}M`;
  return size >= 1000 ? formatCount(Math.round(value)) : String(Number(value.toPrecision(4)));
}

// A stored time may lie beyond what a `Date` can hold.
function formatDay(seconds: number): string {
  return new Date(seconds * 1000).toJSON()?.split("T")[0] ?? "far off";
}
