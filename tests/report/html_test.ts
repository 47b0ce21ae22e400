import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { renderHtml } from "../../lib/report/html.ts";
import { digestOf } from "../../lib/results/digest.ts";
import type { Results } from "../../lib/results/results.ts";
import { toJson } from "../../lib/values/json.ts";
import * as make from "../support/results.ts";
import { startBrowser } from "./browser.ts";

const { failed, identity, mixedRun, passed, resultsOf, skipped } = make;
const html = (results: Results, ...earlier: Results[]) =>
  renderHtml(results, { identity, history: earlier.map(digestOf) });
const shown = (page: Page) =>
  page.locator(".check:visible").locator("h3, .name").locator("span:last-child").allTextContents();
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
    await page.getByRole("button", { name: "Copy" }).click();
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
    assert.equal(await page.locator("img, [onerror], body script:not(:last-child)").count(), 0);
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

  const many = Array.from(
    { length: 2000 },
    (_, i) => i % 20 ? passed(`p${i}`) : failed(`f${i}`, 60),
  );
  await step("searches 2,000 checks", html(resultsOf(many)), async (page) => {
    await page.locator("#search").fill("p1999");
    assert.deepEqual(await shown(page), ["orders/p1999"]);
  });
});
