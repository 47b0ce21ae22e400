import { formatCount } from "../../values/text.ts";
import { type Content, type Markup, markup } from "../markup.ts";

/** How many records are in view until the rest are unfolded. The style sheet has the same number. */
const FIRST_RECORDS = 5;
/** About how many characters fit across a phone, and what the padding of a column takes. */
const PHONE = { characters: 40, padding: 3 };

/** A table. One that is too wide for a phone has each row stacked there, under its headings. */
export function table(columns: string[], rows: string[][]): Markup {
  const widths = columns.map((column, at) =>
    rows.reduce((widest, row) => Math.max(widest, row[at].length), column.length) + PHONE.padding
  );
  const isWide = widths.reduce((sum, width) => sum + width, 0) > PHONE.characters;
  const starts = columns.map((name) => isWide ? markup`<td data-name="${name}">` : markup`<td>`);
  const body = rows.map((cells) =>
    markup`<tr class="record">${cells.map((cell, at) => markup`${starts[at]}${cell}</td>`)}</tr>\n`
  );
  const head = markup`<thead><tr>${columns.map((name) => markup`<th>${name}</th>`)}</tr></thead>`;
  return markup`<div class="table${
    isWide && " wide"
  }"><table>${head}<tbody>${body}</tbody></table></div>`;
}

/** A `list` of `count` records, folded to the first few. `rest` speaks of those that it lacks. */
export function records(list: Markup, count: number, rest?: string): Markup {
  const showAll = `Show all ${formatCount(count)}${rest ? " listed" : ""}`;
  const toggle: Content = count > FIRST_RECORDS &&
    markup`<details class="all"><summary>${showAll}</summary></details>`;
  return markup`<div class="offenders">${list}<div class="under">${toggle}${
    rest && markup`<p>${rest}</p>`
  }</div></div>`;
}
