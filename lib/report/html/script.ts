/** Adds filters, search, copy buttons and the theme switch. The page is whole without it. */
export const SCRIPT = `
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const checks = all(".check");
const chips = all(".toolbar button");
const search = document.getElementById("search");
const texts = new Map();

function textOf(element) {
  if (!texts.has(element)) texts.set(element, element.textContent.toLowerCase());
  return texts.get(element);
}

function filter() {
  const verdicts = chips.filter((chip) => chip.ariaPressed === "true").map((chip) => chip.value);
  const words = search.value.toLowerCase().split(/\\s+/).filter(Boolean);
  for (const row of all(".hit")) row.classList.remove("hit");
  for (const check of checks) {
    check.hidden = verdicts.length > 0 && !verdicts.some((it) => check.classList.contains(it)) ||
      !words.every((word) => textOf(check).includes(word));
    if (check.hidden || words.length === 0) continue;
    for (const row of all(".offenders tbody tr", check)) {
      if (words.every((word) => textOf(row).includes(word))) row.classList.add("hit");
    }
  }
  for (const link of all("nav a")) link.hidden = document.querySelector(link.hash).hidden;
  for (const section of all("section")) section.hidden = !section.querySelector(".check:not([hidden])");
  const shown = checks.filter((check) => !check.hidden).length;
  document.getElementById("none").hidden = shown > 0;
  document.querySelector("output").value = shown < checks.length ? shown + " shown" : "";
}

function clear() {
  search.value = "";
  for (const chip of chips) chip.ariaPressed = "false";
  filter();
}

if (search) {
  search.hidden = false;
  search.oninput = filter;
  for (const chip of chips) {
    chip.disabled = false;
    chip.onclick = () => {
      chip.ariaPressed = String(chip.ariaPressed !== "true");
      filter();
    };
  }
  for (const cell of all(".strip a")) cell.onclick = clear;
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") clear();
    if (event.key === "/" && event.target !== search) {
      event.preventDefault();
      search.focus();
    }
  });
}

for (const query of all(".query")) {
  const pre = query.firstChild;
  const button = document.createElement("button");
  button.textContent = "Copy";
  button.onblur = () => button.textContent = "Copy";
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(pre.textContent);
      button.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(pre);
      button.textContent = "Selected";
    }
  };
  query.prepend(button);
}

const theme = document.getElementById("theme");
theme.hidden = false;
theme.onclick = () => {
  const { style } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  style.colorScheme = (style.colorScheme || system) === "dark" ? "light" : "dark";
};
`;
