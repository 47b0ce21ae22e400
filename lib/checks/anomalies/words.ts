import { formatCount, formatPercent } from "../../values/text.ts";

/** Between these, a share is given in whole percent. */
const ROUND_FROM = 0.1;
const ROUND_TO = 0.9;

/** `41%`, `2.5%`. */
export function percent(share: number): string {
  const steps = share >= ROUND_FROM && share <= ROUND_TO ? 100 : 1000;
  const rounded = Math.round(share * steps) / steps;
  // Only none is 0%, and only all is 100%.
  return formatPercent(rounded === 0 || rounded === 1 ? share : rounded, 1);
}

/** `fell from 41% to 8%`. */
export function moved(before: number, now: number, format = percent): string {
  return `${now < before ? "fell" : "rose"} from ${format(before)} to ${format(now)}`;
}

/** `1,200`, `0.25`. */
export function formatNumber(number: number): string {
  return Number.isSafeInteger(number) ? formatCount(number) : String(number);
}

/** The day of a time in seconds since 1970. */
export function formatDay(seconds: number): string {
  const date = new Date(seconds * 1000);
  return Number.isNaN(date.getTime()) ? "a far-off year" : date.toISOString().split("T")[0];
}
