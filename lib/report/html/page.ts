// What the page of a run and the page of a scan have in common.
import { createHash } from "node:crypto";
import { escapeControls, formatCount } from "../../values/text.ts";
import { type Content, Markup, markup } from "../markup.ts";
import { SCRIPT } from "./script.ts";
import { STYLE } from "./style.ts";

/** What entries can be filtered by. An entry must match one chosen filter of each facet. */
export type Facet = "verdict" | "change" | "subject" | "owner";

/** The button that switches the theme. The script shows it. */
export const THEME_BUTTON: Markup =
  markup`<button id="theme" type="button" hidden>Light / dark</button>`;

/** The pieces of a whole page, which may run its one script and make no request. */
export function* page(title: (string | undefined)[], body: Iterable<Markup>): Generator<string> {
  const scriptHash = createHash("sha256").update(SCRIPT).digest("base64");
  yield markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-${scriptHash}'">
<title>${[...title, "graphcheck"].filter(Boolean).join(" · ")}</title>
<link rel="icon" href="data:,">
<style>${new Markup(STYLE)}</style>
<script>${new Markup(SCRIPT)}</script>
</head>
<body>
`.text;
  for (const { text } of body) yield text;
  yield "\n</body>\n</html>\n";
}

/** An id made of names, so that a link lasts from run to run: `orders/Order.total.type`. */
export function anchorOf(...names: string[]): string {
  return names.map(encode).join("/");
}

/** One word for a filter. Its control has it in `data-filter`, and its entries in `data-has`. */
export function filterToken(facet: Facet, value: string): string {
  return `${facet}:${encode(value)}`;
}

// Half of a surrogate pair cannot be encoded, so it is spelled out first.
function encode(name: string): string {
  return encodeURIComponent(escapeControls(name));
}

/** A link to an entry, for its reader to copy. */
export function permalink(anchor: string): Markup {
  return markup`<a class="link" href="#${anchor}" aria-label="Link to this" title="Link to this"></a>`;
}

/** A count that is a filter when scripts are on. */
export function chip(token: string, look: string, count: number, words: string): Markup {
  return markup`<button type="button" class="chip ${look}" data-filter="${token}" data-name="${words}" disabled><b>${
    formatCount(count)
  }</b> ${words}</button>\n`;
}

/** The bar that stays in view. With scripts on, a search box joins the chips. */
export function toolbar(chips: Content, searched: string): Markup {
  return markup`<div class="toolbar"><div class="chips">${chips}<button id="clear" type="button" hidden></button><output></output></div>
<input id="search" type="search" aria-label="Search" placeholder="Search ${searched}  ( / )" autocomplete="off" hidden></div>`;
}

/** A line of facts, such as the database and the time. */
export function factsLine(database: string | undefined, facts: string[]): Markup {
  const spans = facts.map((fact) => markup`<span>${fact}</span> `);
  return markup`<p class="facts">${database && markup`<b>${database}</b> `}${spans}</p>`;
}
