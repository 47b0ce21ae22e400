// The checks of a run: by verdict, and within each by label, type or table, as a model groups them.
import type { CheckResult } from "../../results/results.ts";
import { formatCount, plural } from "../../values/text.ts";
import { isCompetency, needsAttention } from "../check_facts.ts";
import { type Content, type Markup, markup } from "../markup.ts";
import { queryOf } from "../query.ts";
import { subjectKey } from "../subjects.ts";
import { listingCommand } from "../waiver_notes.ts";
import { card, row } from "./check.ts";
import type { PageEntry } from "./entry.ts";
import { filterToken } from "./page.ts";

const SECTIONS = {
  fail: "Failed",
  errored: "Could not be evaluated",
  warn: "Warnings",
  stale: "Passed, with waivers to tidy",
  draft: "Drafts awaiting approval",
  skipped: "Skipped",
  pass: "Passed",
};
const AS_ROWS = new Set(["draft", "skipped", "pass"]);
/** A section with more rows than this starts with its groups folded. */
const OPEN_ROWS = 40;
const NOUNS = { label: "nodes", type: "relationships", table: "table" };

/** A section for each outcome that occurs. A group stands where its worst check would. */
export function* sections(entries: PageEntry[]): Generator<Markup> {
  const bySection = Map.groupBy<string, PageEntry>(entries, ({ check }) => sectionOf(check));
  for (const [key, title] of Object.entries(SECTIONS)) {
    const members = bySection.get(key);
    if (!members) continue;
    yield markup`<section><h2>${title} <span>${formatCount(members.length)}</span></h2>\n`;
    for (const group of Map.groupBy(members, groupKey).values()) {
      yield AS_ROWS.has(key)
        ? groupOfRows(group, members.length <= OPEN_ROWS)
        : groupOfCards(group);
    }
    yield markup`</section>\n`;
  }
}

function sectionOf(check: CheckResult): keyof typeof SECTIONS {
  if (check.skip_reason === "generated") return "draft";
  return check.verdict === "pass" && needsAttention(check) ? "stale" : check.verdict;
}

function groupKey({ check, subject }: PageEntry): string {
  return subject ? subjectKey(subject) : nameWithoutSubject(check);
}

function nameWithoutSubject(check: CheckResult): string {
  return `${isCompetency(check) ? "Queries" : "Checks"} in ${check.suite_id}`;
}

function groupOfCards(group: PageEntry[]): Markup {
  return markup`<div class="group"><p class="heading">${heading(group)}</p>\n${
    group.map(card)
  }</div>\n`;
}

function groupOfRows(group: PageEntry[], isOpen: boolean): Markup {
  return markup`<details class="group"${isOpen && " open"}><summary class="heading">${
    heading(group)
  }</summary>\n<div class="rows">${group.map(row)}</div></details>\n`;
}

function heading(group: PageEntry[]): Markup {
  const [{ check, subject }] = group;
  const name = subject
    ? markup`<b>${subject.name}</b> ${NOUNS[subject.kind]}`
    : markup`<b>${nameWithoutSubject(check)}</b>`;
  const owners = [...new Set(group.flatMap(({ owner }) => owner ?? []))].map((owner) =>
    markup`<button type="button" data-filter="${
      filterToken("owner", owner)
    }" data-name="${owner}" disabled>Owner: ${owner}</button>`
  );
  return markup`<span>${name} · ${plural(group.length, "check")}</span>${owners}`;
}

/** Shown during a search: which checks have offenders that it cannot find, and what lists them. */
export function cutLists(entries: PageEntry[]): Content {
  const items = entries.filter(({ check }) => check.evidence?.truncated && queryOf(check))
    .map(({ check, anchor }) => {
      const command = listingCommand(check);
      const how = command
        ? markup`<code>${command}</code>`
        : markup`The query of <a href="#${anchor}">${check.id}</a>`;
      return markup`<li>${how} has ${formatCount(check.evidence!.total_count)}</li>\n`;
    });
  const some = plural(items.length, "check lists", "checks list");
  return items.length > 0 && markup`<details id="cut" class="notice skipped" hidden>
<summary>Only listed records are searched, and ${some} just the first few. To get them all:</summary>
<ul>${items}</ul></details>\n`;
}
