import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { renderHtml } from "../../lib/report/html.ts";
import { assess } from "../../lib/results/check_change.ts";
import { digestOf } from "../../lib/results/digest.ts";
import { redactResults } from "../../lib/results/redact.ts";
import type { Results } from "../../lib/results/results.ts";
import { toJson } from "../../lib/values/json.ts";
import * as make from "../support/results.ts";
import { startBrowser } from "./browser.ts";

const { failed, identity, mixedRun, passed, resultsOf, skipped } = make;
const html = (results: Results, ...earlier: Results[]) =>
  renderHtml(results, { identity, history: earlier.map(digestOf) });
const shown = (page: Page) => page.locator(".check:visible").locator(".id").allTextContents();
const text = (page: Page, selector: string) => page.locator(selector).first().innerText();

Deno.test("the report in Chromium", async (t) => {
  await using browser = await startBrowser();
  const step = (name: string, ...args: Parameters<typeof browser.visit>) =>
    t.step(name, () => browser.visit(...args));

  const outcomes = [
    [resultsOf([passed("a"), passed("b")]), /Passed[^]*All 2 checks passed/],
    [mixedRun(), /Failed[^]*1 of 5 checks failed[^]*shop at db.example.com:7687/],
    [
      resultsOf([passed("a"), skipped("b", "not_run")]),
      /Needs review[^]*incomplete[^]*Interrupted/,
    ],
    [make.failedRun(), /Could not run[^]*Cannot reach[^]*Start the server/],
    [resultsOf([]), /Needs review[^]*nothing was checked/],
  ] as const;
  for (const [results, words] of outcomes) {
    await step(`opens on ${words}`, html(results), async (page) => {
      assert.match(await text(page, "header"), words);
    });
  }

  await step("shows the worst finding on the first screen", html(mixedRun()), async (page) => {
    const order = ["known-status", "has-number", "has-note", "drafted", "has-total"];
    assert.deepEqual(await shown(page), order.map((id) => `orders/${id}`));
    assert.equal(await text(page, ".figure"), "120 of 800 · 15%");
    assert.match(await text(page, ".common"), /"Shipped" ×34 "N\/A" ×16/);
    const box = await page.getByText('"O-5"').boundingBox();
    assert.ok(box!.y + box!.height < page.viewportSize()!.height);
    assert.match(await text(page, "main"), /Replace it with "Order"[^]*awaiting approval/);
  });

  await step("filters and searches from the keyboard", html(mixedRun()), async (page) => {
    await page.getByRole("button", { name: "1 warned" }).press("Enter");
    assert.deepEqual(await shown(page), ["orders/has-note"]);
    await page.keyboard.press("Escape");
    await page.keyboard.type("/o-44");
    assert.deepEqual(await shown(page), ["orders/known-status"]);
    assert.ok(await page.getByText('"O-44"').isVisible());
    await page.keyboard.type("zzz");
    assert.ok(await page.getByText("No check matches").isVisible());
  });

  await step("copies the query with its parameters", html(mixedRun()), async (page) => {
    await page.locator(".more summary").first().press("Enter");
    await page.getByRole("button", { name: "Copy", exact: true }).click();
    await page.getByRole("button", { name: "Copied" }).waitFor();
    assert.equal(
      await page.evaluate("navigator.clipboard.readText()"),
      ':param {values: ["new", "paid"]};\nMATCH (n:Order)\nWHERE NOT n.status IN $values\nRETURN n;',
    );
  }, { permissions: ["clipboard-read", "clipboard-write"] });

  await step("follows the system's theme until it is switched", html(mixedRun()), async (page) => {
    const background = () => page.evaluate("getComputedStyle(document.body).backgroundColor");
    assert.equal(await background(), "rgb(16, 19, 24)");
    await page.locator("#theme").click();
    assert.equal(await background(), "rgb(246, 247, 249)");
  }, { colorScheme: "dark" });

  await step("lists every offender with scripts off", html(mixedRun()), async (page) => {
    assert.ok(!await page.getByText('"O-50"').isVisible());
    await page.getByText("Show all 50").click();
    assert.ok(await page.getByText('"O-50"').isVisible());
  }, { javaScriptEnabled: false });

  await step("prints every offender and the query", html(mixedRun()), async (page) => {
    await page.emulateMedia({ media: "print" });
    assert.match(await text(page, "article"), /"O-50"[^]*MATCH \(n:Order\)/);
  });

  await step(
    "fits a phone, however long the names",
    html(make.runSaying("W".repeat(300))),
    async (page) => {
      await page.locator(".more summary").first().click();
      assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 360);
    },
    { viewport: { width: 360, height: 740 } },
  );

  await step("keeps stored text as text", html(make.runSaying(make.ACTIVE_TEXT)), async (page) => {
    assert.equal(await page.locator("img, [onerror], body script").count(), 0);
    for (const selector of ["header", "h3", ".message", "th", "td", ".notes", ".fix", "footer"]) {
      assert.match(
        await text(page, selector),
        /x\\n::error::.*<img src=x onerror=alert\(1\)>"'&amp;/,
      );
    }
  });

  const offenders = [{ id: "1", key: { id: toJson(9007199254740993n) }, value: toJson(2) }];
  const estimate = { sample_size: 100, population: 9000, confidence: 0.95, ci: [0.01, 0.05] };
  const sampled = failed("a", 7, { offenders, estimate: estimate as never });
  const trending = html(
    resultsOf([sampled]),
    resultsOf([failed("a", 4)]),
    resultsOf([passed("a")]),
  );
  await step("shows exact values, the estimate and the trend", trending, async (page) => {
    assert.match(await text(page, "article"), /3 more than last run[^]*9007199254740993\s+2\.0/);
    assert.match(await text(page, ".notes"), /about 90 to 450 in all \(95% confidence\)/);
    assert.match((await page.locator(".trend").textContent())!, /pass, fail \(4\), fail \(7\)$/);
  });

  const order = (id: string, count: number, overrides = {}) =>
    failed(id, count, { expected: { with: { label: "Order" }, owner: "sales" }, ...overrides });
  const lost = failed("stays", 1, {
    pattern: "drift",
    name: "node_count for Order is within tolerance",
    expected: { target: { label: "Order" } },
    measured: { current: 730, baseline: 830 },
  });
  const customers = passed("Customer.key", { expected: { with: { label: "Customer" } } });
  const before = resultsOf([
    passed("status"),
    order("total", 130, { measured: { population: 900 } }),
    order("grows", 2),
    passed("stays"),
    failed("Customer.key"),
  ]);
  const now = resultsOf([
    order("status", 120),
    order("total", 30),
    order("grows", 9),
    lost,
    customers,
  ]);
  const history = [digestOf(before)];
  const lastRuns = new Map(now.checks.map((after, at) => {
    const pair = { before: before.checks[at], after };
    return [after, { before: pair.before, ...assess(pair), edits: [], newOffenders: 0 }];
  }));
  const badLoad = renderHtml(now, { identity, history, lastRuns });

  await step("puts lost members first, and says what is new", badLoad, async (page) => {
    assert.equal((await shown(page))[0], "orders/stays");
    assert.match(await text(page, ".figure"), /^−100 of 830/);
    assert.match(await text(page, "main"), /100 fewer than last run, but 100 fewer were examined/);
    assert.match(await text(page, ".since"), /^2 newly broken, 1 worse.* since the last run, 20/);
    await page.getByRole("button", { name: "2 new" }).click();
    assert.deepEqual(await shown(page), ["orders/stays", "orders/status"]);
  });

  await step("filters by the map and by owner, and clears", badLoad, async (page) => {
    assert.match(await text(page, ".heading"), /Order nodes · 4 checks\s*Owner: sales/);
    await page.locator(".tile.pass", { hasText: "Customer" }).click();
    assert.deepEqual(await shown(page), ["orders/Customer.key"]);
    await page.getByRole("button", { name: "Clear Customer" }).click();
    await page.getByRole("button", { name: "Owner: sales" }).click();
    assert.deepEqual(await shown(page), ["orders/status", "orders/total", "orders/grows"]);
  });

  await step("keeps filters and the theme through Back and Reload", badLoad, async (page) => {
    await page.locator("#theme").click();
    await page.getByRole("button", { name: "1 passed", exact: true }).click();
    await page.locator(".strip a").first().click();
    assert.equal((await shown(page)).length, 5);
    await page.goBack();
    assert.deepEqual(await shown(page), ["orders/Customer.key"]);
    await page.reload();
    assert.deepEqual(await shown(page), ["orders/Customer.key"]);
    assert.equal(await page.evaluate("document.documentElement.style.colorScheme"), "dark");
  });

  await step("drops a filter that a later run does not have", badLoad, async (page) => {
    await page.getByRole("button", { name: "2 new" }).click();
    await Deno.writeTextFile(new URL(page.url()), html(resultsOf([passed("mended")])));
    await page.reload();
    assert.deepEqual(await shown(page), ["orders/mended"]);
  });

  await step("presses a place on the map with the space bar", badLoad, async (page) => {
    await page.locator(".tile.pass", { hasText: "Customer" }).press(" ");
    assert.deepEqual(await shown(page), ["orders/Customer.key"]);
  });

  await step("keeps the search box still, and a linked check in view", badLoad, async (page) => {
    const box = async (selector: string) => (await page.locator(selector).boundingBox())!;
    const before = await box("#search");
    await page.locator("#search").fill("order");
    assert.deepEqual(await box("#search"), before);
    await page.locator("article", { hasText: "orders/status" }).getByLabel("Link to this").click();
    const toolbar = await box(".toolbar");
    assert.ok((await box(":target")).y >= toolbar.y + toolbar.height);
  }, { viewport: { width: 900, height: 600 } });

  await step("links to a check by its name, also on a phone", badLoad, async (page) => {
    await page.locator("article", { hasText: "orders/total" }).getByLabel("Link to this").click();
    assert.match(page.url(), /#orders\/total$/);
    assert.equal(await text(page, ":target .id"), "orders/total");
  }, { viewport: { width: 360, height: 740 } });

  await step("searches what is in view, and says what it cannot", badLoad, async (page) => {
    const search = page.locator("#search");
    await search.fill("MATCH");
    assert.deepEqual(await shown(page), []);
    assert.match(await text(page, "#cut"), /graphcheck offenders orders\/status has 120/);
    await search.fill("o-45 n/a");
    assert.deepEqual(await page.locator(".hit:visible td").allTextContents(), ['"O-45"', '"N/A"']);
    await search.fill("o-44 n/a status o-45");
    assert.deepEqual(await shown(page), []);
    await search.fill("");
    await page.evaluate("scrollTo(0, 1e6)");
    await search.fill("order");
    assert.ok((await page.locator("article").first().boundingBox())!.y > 0);
  });

  const cells = Array.from(
    { length: 7 },
    (_, n) => ({ id: `${n}`, key: { n: -n }, value: '=A1&"x"' }),
  );
  await step(
    "copies every row, and no formula",
    html(resultsOf([failed("a", 7, { offenders: cells })])),
    async (page) => {
      await page.getByRole("button", { name: "Copy 7 rows" }).click();
      await page.getByRole("button", { name: "Copied" }).waitFor();
      const lines = cells.map(({ key }) => `${key.n}\t"'=A1&""x"""\n`);
      assert.equal(
        await page.evaluate("navigator.clipboard.readText()"),
        `n\tvalue\n${lines.join("")}`,
      );
    },
    { permissions: ["clipboard-read", "clipboard-write"] },
  );

  const time = "2031-03-04T05:06:07.123456789+02:00";
  const wide = [{ id: "1", key: { number: "O-1", placed_at: time }, value: "bad" }];
  await step(
    "shows all of a wide row on a phone",
    html(resultsOf([failed("a", 1, { offenders: wide })])),
    async (page) => {
      const value = (await page.getByText('"bad"').boundingBox())!;
      assert.ok(value.x + value.width <= 360);
      assert.ok((await page.getByText(time).boundingBox())!.height < 40);
    },
    { viewport: { width: 360, height: 740 } },
  );

  await step("offers no query or name once redacted", html(redactResults(now)), async (page) => {
    assert.doesNotMatch((await page.locator("body").textContent())!, /query|Order|sales|Shipped/i);
    assert.equal(await page.locator("#cut").count(), 0);
  });

  const points = [800, 830, 730].map((value) => ({ at: "2031-03-04", value }));
  const anomalies = [
    { kind: "series", unit: "count", points, low: 790, high: null },
    { kind: "spread", unit: "number", before: [1, 5, 9], now: [100, 500, 900] },
    { kind: "mix", categories: [{ name: make.ACTIVE_TEXT, before: 0.4, now: 0.1 }] },
  ].map((chart) => ({ id: "Order.total", figure: "x", text: "It moved", related: [], chart }));
  const odd = failed("odd", 3, { pattern: "drift", measured: { anomalies } });
  await step("draws each anomaly, with scripts off", html(resultsOf([odd])), async (page) => {
    const [series, spread, mix] = await page.locator(".chart:visible").allTextContents();
    assert.match(series, /at least 790/);
    assert.match(spread, /median 5 → 500/);
    assert.match(mix, /<img src=x[^]*40% → 10%/);
    assert.match(await text(page, ".tile.fail"), /Order/);
  }, { javaScriptEnabled: false });

  const many = Array.from(
    { length: 2000 },
    (_, i) => i % 20 ? passed(`p${i}`) : failed(`f${i}`, 60),
  );
  await step("searches 2,000 checks", html(resultsOf(many)), async (page) => {
    await page.locator("#search").fill("p1999");
    assert.deepEqual(await shown(page), ["orders/p1999"]);
  });
});
