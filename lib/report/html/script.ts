// The page's one script. It runs in the head, so that a chosen theme is there before anything shows.
import { FORMULA_START } from "../offender_export.ts";

const THEME = String.raw`
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const one = (selector) => document.querySelector(selector);

// A sandboxed frame has neither storage nor history.
function ifAllowed(action) {
  try {
    return action();
  } catch {}
}

const { style } = document.documentElement;
style.colorScheme = ifAllowed(() => localStorage.getItem("graphcheck-theme")) ?? "";

function addThemeSwitch() {
  one("#theme").hidden = false;
  one("#theme").onclick = () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    style.colorScheme = (style.colorScheme || system) === "dark" ? "light" : "dark";
    ifAllowed(() => localStorage.setItem("graphcheck-theme", style.colorScheme));
  };
}
`;

// A search reads only what is in view, and the folded records. Each word must be in the text of the
// check or in one and the same record.
const SEARCH = String.raw`
const texts = new Map();

function textOf(element, parts) {
  if (!texts.has(element)) {
    texts.set(element, parts().map((part) => part.textContent).join(" ").toLowerCase());
  }
  return texts.get(element);
}

function ownText(check) {
  return textOf(check, () => [
    ...all(".searched :is(.tag, .id, .gist, p), .fix, .common code, .offenders th", check),
    ...all(":scope > .heading :is(b, button)", check.closest(".group")).filter((part) =>
      !part.dataset.filter || check.dataset.has.split(" ").includes(part.dataset.filter)
    ),
  ]);
}

function markHits(check, words) {
  const missing = words.filter((word) => !ownText(check).includes(word));
  const records = all(".offenders .record", check);
  const has = (record) => (word) => textOf(record, () => all("td, p", record)).includes(word);
  const whole = records.filter((record) => words.every(has(record)));
  const hits = whole.length > 0 || missing.length === 0
    ? whole
    : records.filter((record) => missing.every(has(record)));
  for (const record of hits) record.classList.add("hit");
  return hits.length > 0 || missing.length === 0;
}
`;

// The filters are kept in the entry of the browser's history, so that Back and Reload restore them.
const FILTERS = String.raw`
let chosen = [];

function filter() {
  const text = one("#search").value;
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  const facets = [...Map.groupBy(chosen, (token) => token.split(":")[0]).values()];
  const isFiltered = words.length + chosen.length > 0;
  for (const record of all(".hit")) record.classList.remove("hit");
  const checks = all(".check");
  for (const check of checks) {
    const has = check.dataset.has.split(" ");
    check.hidden = !facets.every((tokens) => tokens.some((token) => has.includes(token))) ||
      (words.length > 0 && !markHits(check, words));
  }
  for (const part of all("section, .group")) part.hidden = !part.querySelector(".check:not([hidden])");
  for (const group of all("details.group")) {
    group.dataset.wasOpen ??= group.open;
    group.open = isFiltered || group.dataset.wasOpen === "true";
    if (!isFiltered) delete group.dataset.wasOpen;
  }
  for (const link of all("nav a")) link.hidden = targetOf(link.hash).hidden;
  showFilters(isFiltered, words.length > 0, checks.filter((check) => !check.hidden).length);
  ifAllowed(() => history.replaceState({ chosen, text }, ""));
}

function showFilters(isFiltered, isSearch, shown) {
  const names = new Set();
  for (const control of all("[data-filter]")) {
    const isChosen = chosen.includes(control.dataset.filter);
    control.setAttribute("aria-pressed", isChosen);
    if (isChosen) names.add(control.dataset.name);
  }
  one("#clear").hidden = !isFiltered;
  one("#clear").textContent = "✕ Clear " + ([...names].join(", ") || "search");
  one("output").value = isFiltered ? shown + " shown" : "";
  one("#none").hidden = shown > 0;
  measureToolbar();
  if (one("#cut")) Object.assign(one("#cut"), { hidden: !isSearch, open: shown === 0 });
}

// The toolbar may have several lines. What is scrolled to must stop below it.
function measureToolbar() {
  style.setProperty("--toolbar", one(".toolbar").offsetHeight + "px");
}

function showResults() {
  filter();
  const { top } = one("main").getBoundingClientRect();
  const bar = one(".toolbar").offsetHeight;
  if (top < bar || top > innerHeight * 0.8) scrollBy(0, top - bar);
}

// After a reload the page may be that of a later run, which has other filters.
function restore({ chosen: tokens = [], text = "" }) {
  const offered = new Set(all("[data-filter]").map((control) => control.dataset.filter));
  chosen = tokens.filter((token) => offered.has(token));
  one("#search").value = text;
  filter();
}

function targetOf(hash) {
  return document.getElementById(hash.slice(1));
}

// A link must lead to its check, even if that is filtered out or folded away.
function revealTarget() {
  const check = targetOf(location.hash);
  if (!check?.matches(".check")) return;
  if (check.hidden) restore({});
  for (const part of [check, check.closest(".group")]) part.open = true;
  check.scrollIntoView();
}

function addFilters() {
  const search = one("#search");
  search.hidden = false;
  search.oninput = showResults;
  measureToolbar();
  addEventListener("resize", measureToolbar);
  one("#clear").onclick = () => restore({});
  for (const control of all("[data-filter]")) {
    const token = control.dataset.filter;
    control.disabled = false;
    control.role = "button";
    control.ariaPressed = "false";
    control.onclick = (event) => {
      event.preventDefault();
      chosen = chosen.includes(token) ? chosen.filter((it) => it !== token) : [...chosen, token];
      showResults();
    };
    // A place on the map is a link, which the space bar does not press.
    control.onkeydown = (event) => {
      if (event.key === " " && control.href) control.onclick(event);
    };
  }
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") restore({});
    if (event.key === "/" && event.target !== search) {
      event.preventDefault();
      search.focus();
    }
  });
  // Following a link makes an entry with no state, which takes over the filters.
  addEventListener("popstate", ({ state }) => {
    if (state) return restore(state);
    filter();
    revealTarget();
  });
  if (history.state) return restore(history.state);
  ifAllowed(() => history.replaceState({}, ""));
  revealTarget();
}
`;

// A spreadsheet would run a cell that starts like a formula, so such text gets an apostrophe.
const COPYING = String.raw`
function spreadsheetCell({ textContent: shown }) {
  if (/^-?\d[\d.]*(e[-+]?\d+)?$/i.test(shown)) return shown;
  const text = shown.replace(/^"(.*)"$/s, "$1").replace(${FORMULA_START}, "$1'");
  return text.includes('"') ? '"' + text.replaceAll('"', '""') + '"' : text;
}

function copyButton(name, textToCopy, select) {
  const button = document.createElement("button");
  button.textContent = name;
  button.onblur = () => button.textContent = name;
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(textToCopy());
      button.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(select());
      button.textContent = "Selected";
    }
  };
  return button;
}

function addCopyButtons() {
  for (const pre of all(".query pre")) pre.before(copyButton("Copy", () => pre.textContent, () => pre));
  for (const table of all(".offenders table")) {
    const list = table.closest(".offenders");
    const line = (row) => [...row.cells].map(spreadsheetCell).join("\t") + "\n";
    const unfolded = () => {
      for (const fold of all(".all", list)) fold.open = true;
      return table;
    };
    const count = table.rows.length - 1;
    const name = "Copy " + count + (count === 1 ? " row" : " rows");
    list.lastChild.append(copyButton(name, () => [...table.rows].map(line).join(""), unfolded));
  }
}
`;

/** Adds filters, search, copy buttons and the theme switch. The page is whole without it. */
export const SCRIPT = `${THEME}${SEARCH}${FILTERS}${COPYING}
addEventListener("DOMContentLoaded", () => {
  addThemeSwitch();
  addCopyButtons();
  if (one("#search")) addFilters();
});
`;
