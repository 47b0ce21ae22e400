// The findings of a scan as one offline page.
import type { Outline } from "../../graph/profile/outline.ts";
import { offendersOf } from "../../results/outcome/offenders.ts";
import { isExact } from "../../results/outcome/withheld.ts";
import type { Verdict } from "../../results/results.ts";
import type { Finding } from "../../scan/findings.ts";
import type { Scan } from "../../scan/scan.ts";
import { formatCount, formatPercent, plural } from "../../values/text.ts";
import { VERSION } from "../../version.ts";
import { drawn, mapOf } from "../map/model.ts";
import { type Content, type Markup, markup } from "../markup.ts";
import { exampleTable } from "../offenders.ts";
import { formatAddress, formatTime } from "../run_facts.ts";
import { KINDS, placeOf } from "../scan.ts";
import { leftOutLines } from "../scan_outcome.ts";
import { type CheckSubject, subjectKey } from "../subjects.ts";
import { mapSection } from "./map.ts";
import {
  anchorOf,
  chip,
  factsLine,
  filterToken,
  page,
  permalink,
  THEME_BUTTON,
  toolbar,
} from "./page.ts";
import { records, table } from "./table.ts";

/** The colours of verdicts, and what they mean of a finding. */
const TONES: Partial<Record<Verdict, string>> = {
  fail: "serious",
  warn: "minor",
  skipped: "to note",
};

interface FindingEntry {
  finding: Finding;
  anchor: string;
  tone: Verdict;
  subject?: CheckSubject;
  /** The key of its subject on the map, if it has one. */
  places: string[];
}

/** A scan of a graph with this outline, which ended at `time`. */
export async function renderScanHtml(scan: Scan, outline: Outline, time: Date): Promise<string> {
  const entries = entriesOf(scan.findings);
  const marks = entries.flatMap(({ subject, tone }) => subject ? [{ subject, tone }] : []);
  const map = await drawn(mapOf(outline, marks, (tones) => plural(tones.length, "finding")));
  const chips = Object.entries(TONES).map(([tone, words]) => {
    const count = entries.filter((it) => it.tone === tone).length;
    return count > 0 && chip(filterToken("verdict", tone), tone, count, words);
  });
  const kinds = Map.groupBy(entries, ({ finding }) => headingOf(finding));
  const database = formatAddress(scan.database);
  const facts = [
    plural(scan.nodes, "node"),
    plural(scan.relationships, "relationship"),
    ...scan.layout ? [`${scan.layout} layout`] : [],
    formatTime(time.toISOString()),
  ];
  const { headline, tone } = outcomeOf(scan);
  const body = markup`<header class="${tone}">
<p class="top"><span class="status">Scan</span>${THEME_BUTTON}</p>
<h1>${headline}</h1>
${factsLine(database, facts)}${leftOutLines(scan).map((it) => markup`<p class="since">${it}</p>`)}
</header>
${mapSection(map, entries)}${entries.length > 0 && toolbar(chips, "findings")}
<div class="columns">${index(kinds)}<main>
<p id="none" hidden>No finding matches. Only the examples on this page are searched.</p>
${[...kinds].map(([heading, own]) => group(heading, own))}</main></div>
<footer>To draft checks from this: <code>graphcheck scan --write checks/draft.yml</code> · graphcheck ${VERSION}</footer>`;
  return [...page([headline, database], [body])].join("");
}

function outcomeOf(scan: Scan): { headline: string; tone: Verdict } {
  if (scan.nodes === 0) return { headline: "The database is empty", tone: "warn" };
  const defects = scan.findings.filter(({ kind }) => kind !== "personal_data").length;
  if (defects > 0) {
    return { headline: `${plural(defects, "thing looks", "things look")} wrong`, tone: "fail" };
  }
  return { headline: `Nothing${scan.covered > 0 ? " else" : ""} looks wrong`, tone: "pass" };
}

function entriesOf(findings: Finding[]): FindingEntry[] {
  const uses = new Map<string, number>();
  return findings.map((finding) => {
    const name = anchorOf(finding.kind, placeOf(finding));
    // One property can have two findings of a kind.
    const use = (uses.get(name) ?? 0) + 1;
    uses.set(name, use);
    const anchor = use > 1 ? `${name}/${use}` : name;
    const subject = subjectOfFinding(finding);
    const places = subject ? [subjectKey(subject)] : [];
    return { finding, anchor, tone: toneOf(finding), subject, places };
  });
}

function toneOf({ kind, confidence }: Finding): Verdict {
  const [, colour] = KINDS[kind];
  if (confidence === "doubtful" || colour === "cyan") return "skipped";
  return colour === "red" ? "fail" : "warn";
}

function subjectOfFinding({ label, rel_type }: Finding): CheckSubject | undefined {
  if (label !== undefined) return { kind: "label", name: label };
  return rel_type === undefined ? undefined : { kind: "type", name: rel_type };
}

function headingOf({ kind, confidence }: Finding): string {
  const [heading] = KINDS[kind];
  return confidence === "doubtful" ? `${heading} (doubtful)` : heading;
}

function index(kinds: Map<string, FindingEntry[]>): Content {
  const links = [...kinds.values()].flat().map(({ finding, anchor, tone }) =>
    markup`<a class="${tone}" title="${headingOf(finding)}" href="#${anchor}"><span>${
      placeOf(finding)
    }</span><b>${formatCount(finding.count)}</b></a>\n`
  );
  return links.length > 2 && markup`<nav aria-label="Findings"><h2>Findings</h2>\n${links}</nav>`;
}

function group(heading: string, entries: FindingEntry[]): Markup {
  const [, , advice] = KINDS[entries[0].finding.kind];
  return markup`<div class="group"><p class="heading"><b>${heading}</b> · ${advice}</p>\n${
    entries.map(card)
  }</div>\n`;
}

function card({ finding, anchor, tone, places }: FindingEntry): Markup {
  const { count, population, complaint } = finding;
  const filters = [
    filterToken("verdict", tone),
    ...places.map((key) => filterToken("subject", key)),
  ];
  const whole = formatCount(population);
  return markup`<article id="${anchor}" class="check ${tone}" data-has="${filters.join(" ")}">
<div class="head"><div class="searched"><h3><span class="tag">${
    TONES[tone]
  }</span> <span class="id">${placeOf(finding)}</span>${permalink(anchor)}</h3>
<p class="message">${formatCount(count)} of ${whole} ${complaint}</p></div>
<div class="figure"><p><strong>${formatCount(count)}</strong> of ${whole} · ${
    formatPercent(count, population)
  }</p></div></div>
${examples(finding)}</article>\n`;
}

// As in the terminal, those who hold personal data are not named.
function examples({ kind, examples, count }: Finding): Content {
  if (kind === "personal_data" || examples.length === 0) return null;
  const offenders = offendersOf({ measured: { offenders: examples } });
  const { columns, rows } = exampleTable(offenders, examples.map(({ usual }) => usual));
  const more = count - rows.length;
  const isWithheld = offenders.flatMap(({ key, value }) => [...Object.values(key), value])
    .some((shown) => typeof shown === "string" && !isExact(shown));
  const notes = [
    more > 0 && `${plural(more, "more is", "more are")} not listed.`,
    isWithheld && "What looks personal or secret is masked with x, and long text is cut.",
  ];
  return records(table(columns, rows), rows.length, notes.filter(Boolean).join(" "));
}
