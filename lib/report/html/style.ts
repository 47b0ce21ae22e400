/** The page's style sheet. Each verdict's class sets `--tone`, which everything coloured uses. */
export const STYLE = `
:root {
  color-scheme: light dark;
  --page: light-dark(#f6f7f9, #101318);
  --paper: light-dark(#fff, #191d24);
  --inset: light-dark(#f3f5f8, #12161c);
  --line: light-dark(#dfe3e9, #2d343f);
  --ink: light-dark(#1a202b, #e6eaf0);
  --soft: light-dark(#596475, #9ba6b6);
  --link: light-dark(#1f5ec9, #82b1ff);
  --mono: 13px/1.5 ui-monospace, SFMono-Regular, Menlo, Consolas, "Liberation Mono", monospace;
}
.fail { --tone: light-dark(#c42531, #ff7b80) }
.errored { --tone: light-dark(#823dc4, #c79bff) }
.warn { --tone: light-dark(#955d00, #f0b545); --fill: #e9a820 }
.skipped { --tone: light-dark(#626c7b, #9ba6b6); --fill: light-dark(#b4bcc8, #566070) }
.pass { --tone: light-dark(#187543, #58cf8e); --fill: light-dark(#5cb985, #3a9e69) }
.unmarked { --tone: var(--soft); --fill: var(--line); --wash: var(--paper) }
.news { --tone: var(--link); --fill: var(--link) }
.fail, .errored { --fill: var(--tone) }
.fail, .errored, .warn, .skipped, .pass, .news { --wash: color-mix(in srgb, var(--fill) 11%, var(--paper)) }

* { box-sizing: border-box; margin: 0 }
[hidden] { display: none !important }
html { --toolbar: 56px; scroll-padding-top: calc(var(--toolbar) + 12px) }
body {
  max-width: 1200px; margin: auto; padding: 0 24px; background: var(--page); color: var(--ink);
  font: 15px/1.45 system-ui, -apple-system, "Segoe UI", Roboto, sans-serif;
  overflow-wrap: anywhere; print-color-adjust: exact;
}
code, pre, td { font: var(--mono) }
button, input {
  padding: 5px 12px; border: 1px solid var(--line); border-radius: 7px;
  background: var(--paper); color: inherit; font: inherit; font-size: 14px;
}
button:enabled, summary { cursor: pointer }
:focus-visible { outline: 2px solid var(--link); outline-offset: 1px }

header { padding-top: 22px }
.top { display: flex; gap: 10px; align-items: center; color: var(--soft); font-size: 14px }
.status { padding: 2px 11px; border-radius: 99px; background: var(--tone); color: var(--paper); font-weight: 600 }
.status, #theme { flex: none }
#theme { margin-left: auto; padding: 3px 10px; font-size: 13px }
h1 { margin: 6px 0 4px; font-size: clamp(23px, 4vw, 32px); line-height: 1.2; letter-spacing: -.02em }
.facts { display: flex; flex-wrap: wrap; gap: 0 16px; color: var(--soft); font-size: 14px }
.facts b { color: var(--ink) }
.since { margin-top: 2px; color: var(--soft); font-size: 14px }
.since b { color: var(--link) }
.notice { margin-top: 14px; padding: 10px 14px; border: 1px solid var(--fill); border-radius: 8px; background: var(--wash) }
.notice .fix { padding: 0; background: none }
.strip { display: flex; gap: min(3px, .3vw); height: 10px; margin-top: 12px }
.strip a { flex-basis: 2px; border-radius: 3px; background: var(--fill) }
.strip a:hover { filter: brightness(1.15) }
.toolbar {
  position: sticky; top: 0; z-index: 1; display: flex; gap: 8px;
  align-items: start; padding: 12px 0; background: var(--page);
}
.chips { display: flex; flex: 1; flex-wrap: wrap; gap: 8px; align-items: center; min-width: 0 }
.chip::before, nav a::before {
  content: ""; display: inline-block; flex: none; width: 9px; height: 9px; margin-right: 3px;
  border-radius: 2px; background: var(--fill);
}
.chip::before { margin-right: 6px }
.chip.news::before { border-radius: 50% }
.chip[aria-pressed=true] { border-color: var(--tone); background: var(--wash); box-shadow: 0 0 0 1px var(--tone) }
#clear { max-width: 300px; overflow: hidden; color: var(--link); text-overflow: ellipsis; white-space: nowrap }
output { color: var(--soft); font-size: 14px }
#search { width: 270px }

.map { margin-top: 12px; padding: 4px 14px 12px; border: 1px solid var(--line); border-radius: 10px; background: var(--paper) }
.map h2 span { letter-spacing: 0; text-transform: none }
.map h2 .partly { margin: 0 }
.map details { margin-top: 8px }
.tiles { display: flex; flex-wrap: wrap; gap: 6px }
.diagram + .tiles, details > .tiles { margin-top: 8px }
.tile {
  display: grid; align-content: center; max-width: 100%; height: 42px; padding: 0 10px;
  border: 1.5px solid var(--fill); border-radius: 7px; background: var(--wash); color: inherit;
  font-size: 13px; line-height: 1.25; text-align: center; text-decoration: none; white-space: nowrap;
}
.tile > * { overflow: hidden; text-overflow: ellipsis }
.tile span { color: var(--tone); font-size: 11.5px }
.tile.is-type { border-width: 1px; border-radius: 21px }
.tile.is-type b { font-size: 12px; font-weight: 400 }
.tile.is-table { border-top-width: 5px; border-radius: 3px }
.tile.fail, .tile.errored { background: var(--tone); color: var(--paper) }
.tile.fail span, .tile.errored span { color: inherit }
.tile.unmarked { border-color: color-mix(in srgb, var(--soft) 60%, var(--paper)); border-style: dashed }
.tile[href]:hover { filter: brightness(1.08) }
.tile[aria-pressed=true] { box-shadow: 0 0 0 2px var(--paper), 0 0 0 4px var(--link) }
.diagram svg { display: none }
@media (min-width: 700px) {
  .diagram { margin: -5px; padding: 5px; overflow: auto hidden }
  .diagram .tiles { position: relative; margin: auto }
  .diagram .tile { position: absolute }
  .diagram svg { display: block; width: 100%; height: 100%; overflow: visible }
  .diagram path { fill: none; stroke: var(--soft); stroke-width: 1.2 }
  .diagram polygon { fill: var(--soft) }
}
@media (max-width: 699px) {
  .places, details > .tiles { display: flex; flex-wrap: wrap; gap: 6px; max-height: 224px; margin-inline: -4px; padding: 4px; overflow: auto }
  .diagram, .places .tiles { display: contents }
  .diagram .tile { width: auto !important }
  .tile.fail { order: -3 }
  .tile.errored { order: -2 }
  .tile.warn { order: -1 }
  .tile.unmarked { order: 1 }
  .partly { display: none }
}

.columns { display: flex; gap: 24px; align-items: start }
main { flex: 1; min-width: 0 }
nav { position: sticky; top: var(--toolbar); order: 1; flex: 0 0 270px; max-height: calc(100vh - var(--toolbar) - 8px); overflow: auto }
nav a {
  display: flex; gap: 6px; align-items: center; padding: 4px 6px; border-radius: 6px;
  color: inherit; font-size: 14px; text-decoration: none; white-space: nowrap; outline-offset: -2px;
}
nav a:hover { background: var(--wash) }
nav span { flex: 1; overflow: hidden; text-overflow: ellipsis }
nav b { color: var(--tone); font-size: 13px }
section { margin-bottom: 22px }
h2 { margin: 6px 0 8px; color: var(--soft); font-size: 12px; letter-spacing: .06em; text-transform: uppercase }
h2 span { margin-left: 4px; font-weight: 400 }

.group { margin-bottom: 10px }
.heading { padding: 3px 0 6px; color: var(--soft); font-size: 14px }
.heading b { color: var(--ink); font-size: 15px }
.heading button { margin-left: 8px; padding: 0 8px; border-radius: 99px; font-size: 12px }
.heading [aria-pressed=true] { border-color: var(--link); box-shadow: 0 0 0 1px var(--link) }
#cut { margin: 6px 0 12px; font-size: 14px }
#cut ul { max-height: 40vh; margin-top: 6px; padding-left: 20px; overflow: auto }
a { color: var(--link) }
.link { flex: none; padding: 0 6px; color: var(--soft); font-weight: 400; text-decoration: none }
.link::after { content: "#" }
.link:hover { color: var(--link) }

article, .rows { border: 1px solid var(--line); border-radius: 10px; background: var(--paper) }
article { margin-bottom: 12px; padding: 13px 16px 10px; box-shadow: inset 3px 0 var(--fill) }
.group:nth-of-type(n+12) article, article:nth-of-type(n+12) { content-visibility: auto; contain-intrinsic-size: auto 280px }
.check:target { outline: 2px solid var(--tone); outline-offset: -1px }
.head { display: flex; gap: 4px 24px; justify-content: space-between }
h3, .name { display: flex; gap: 8px; align-items: baseline; font-size: 16px }
h3 i, .name i { color: var(--soft); font-style: normal; font-weight: 400 }
.tag {
  flex: none; padding: 1px 7px; border-radius: 5px; background: var(--wash); color: var(--tone);
  font-size: 11px; font-weight: 700; letter-spacing: .04em; text-transform: uppercase;
}
.tag.news { background: var(--tone); color: var(--paper) }
.question, .message { margin-top: 3px }
.question { color: var(--soft) }
.figure { flex: none; max-width: 42%; color: var(--soft); font-size: 13px; text-align: right }
.figure strong { color: var(--tone); font-size: 24px; line-height: 1.1 }
.past { display: flex; gap: 8px; align-items: end; justify-content: end; margin-top: 2px }
.trend { flex: none }
.rows .trend { margin-top: -10px }
.trend path { stroke: var(--fill); stroke-width: 5 }
.fix { margin-top: 8px; padding: 8px 12px; border-radius: 7px; background: var(--wash) }
.fix b { margin-right: 4px; color: var(--tone) }
.fix code, summary code { margin-left: 6px; color: var(--soft) }

.common, .offenders, .table, .notes, .query, dl, .more { margin-top: 8px }
.common, .under, .notes, .gist, dl { color: var(--soft); font-size: 13px }
.common span { display: inline-block; margin: 1px 0 1px 4px; padding: 0 7px; border-radius: 5px; background: var(--wash); color: var(--ink) }
.table { overflow-x: auto; border: 1px solid var(--line); border-radius: 7px }
table { width: 100%; border-collapse: collapse }
th, td { min-width: 13ch; padding: 3px 12px; text-align: left; vertical-align: top }
th { background: var(--inset); color: var(--soft); font-size: 12px; font-weight: 600 }
td { border-top: 1px solid var(--line); white-space: pre-wrap }
@media (min-width: 621px) { .offenders th:first-child:nth-last-child(2) { width: 34% } }
.hit { background: color-mix(in srgb, var(--link) 14%, var(--paper)) }
@media screen { .offenders:not(:has(.all[open])) .record:nth-child(n+6):not(.hit) { display: none } }
.under button { margin-left: auto; padding: 0 8px; font-size: 12px }
.anomalies { padding: 0 }
.anomalies li { display: flex; flex-wrap: wrap; gap: 6px 20px; padding: 8px 0; border-top: 1px solid var(--line); font-size: 14px }
.anomalies li > :first-child { flex: 1 1 240px }
.chart { flex: 0 1 320px; min-width: 0; align-self: start }
.chart text { fill: var(--soft); font-size: 11px }
.chart .band { fill: light-dark(#5cb985, #3a9e69); opacity: .2 }
.chart .axis { stroke: var(--line) }
.chart .before { color: color-mix(in srgb, var(--soft) 75%, var(--paper)); fill: currentColor }
.chart .now { color: var(--fill); fill: currentColor }
.chart polyline[points] { fill: none; stroke: currentColor; stroke-width: 1.5 }
.mix { display: grid; grid-template-columns: fit-content(38%) 1fr max-content; gap: 3px 8px; align-items: center }
.mix code { overflow: hidden; font-size: 12px; text-overflow: ellipsis; white-space: nowrap }
.mix i { display: block; min-width: 1px; height: 6px; margin: 1px 0; background: currentColor }
.mix small { color: var(--soft); font-size: 11px }
.under { display: flex; flex-wrap: wrap; gap: 0 14px; margin-top: 6px }
.notes { padding-left: 17px }
.all summary, .more summary, .map summary { width: fit-content; color: var(--link); font-size: 13px }
.query { display: flow-root; padding: 10px 12px; border-radius: 7px; background: var(--inset) }
.query button { float: right; margin: -4px -6px 0 10px; padding: 2px 10px; font-size: 13px }
pre, .lines { white-space: pre-wrap }
dl { display: grid; grid-template-columns: max-content 1fr; gap: 2px 16px }
dd { color: var(--ink) }

.rows > details { padding: 0 14px }
.rows > details + details { border-top: 1px solid var(--line) }
.group:nth-of-type(n+12) .rows > details, .rows > details:nth-child(n+40) { content-visibility: auto; contain-intrinsic-size: auto 34px }
.rows > [open] { padding-bottom: 12px }
.rows summary { display: flex; gap: 0 12px; align-items: center; padding: 6px 0; outline-offset: -2px }
.rows summary::after { content: "›"; color: var(--soft) }
.rows [open] > summary::after { rotate: 90deg }
.name { font-size: 14px }
.gist { flex: 1 1 8em; text-align: right }
#none { padding: 10px 0 }
footer { padding: 16px 0 28px; color: var(--soft); font-size: 12px }

@media (max-width: 940px), print { nav { display: none } }
@media (max-width: 620px) {
  body { padding: 0 12px }
  html { scroll-padding-top: 12px }
  .toolbar { position: static; flex-direction: column-reverse }
  #search { width: 100% }
  .head { flex-direction: column }
  .figure { max-width: none; display: flex; flex-wrap: wrap; gap: 0 12px; justify-content: space-between; align-items: end }
  .rows summary { flex-wrap: wrap }
  .name { width: 100% }
  .gist { text-align: left }
  h3 { flex-wrap: wrap; gap: 2px 6px }
  th, td { min-width: 0; padding: 3px 8px }
  .wide thead { display: none }
  .wide :is(table, tbody, tr) { display: block }
  .wide tr { padding: 4px 0 }
  .wide tr + tr { border-top: 1px solid var(--line) }
  .wide td { display: flex; flex-wrap: wrap; gap: 0 8px; padding: 0 8px; border: 0; font-size: 12px }
  .wide td::before { content: attr(data-name); color: var(--soft) }
  .wide td:empty { display: none }
}
@media print {
  :root { color-scheme: light !important; --page: #fff }
  body { padding: 0 }
  #theme, #search, .all, .link, .query button, .under button { display: none }
  .diagram { zoom: .6 }
  .toolbar { position: static }
  .check { content-visibility: visible !important }
  tr, .head, .query, .rows > details { break-inside: avoid }
  h2, .head { break-after: avoid }
  .more::details-content { content-visibility: visible }
}
`;
