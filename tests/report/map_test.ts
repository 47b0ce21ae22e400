import assert from "node:assert/strict";
import { join } from "node:path";
import { renderHtml } from "../../lib/report/html.ts";
import { drawn, mapOf, mapOfRun } from "../../lib/report/map/model.ts";
import { scratchProject } from "../support/cli.ts";
import { runSuites } from "../../mod.ts";
import { sentDuring } from "../graph/plan/db_hits.ts";
import { scratchNeo4j } from "../support/neo4j.ts";
import { failed, identity, passed, resultsOf } from "../support/results.ts";
import { startBrowser } from "./browser.ts";

const SHOP = `UNWIND range(1, 40) AS i
CREATE (:Customer {id: i, email: 'c' + i + '@example.com'})-[:PLACED]->
  (:Order {id: i, total: CASE WHEN i = 7 THEN '<img src=x>' ELSE i * 1.5 END})-[:\`<b>\`]->(:Item)`;

const SUITE = `model:
  nodes:
    Order: { properties: { total: float } }
  relationships:
    PLACED: { from: Customer, to: Order, per_to: 1 }
`;

const tiles = (page) => page.locator(".diagram .tile").allTextContents();

Deno.test("the pages of a run and of a scan have a map of the graph", async (t) => {
  await using db = await scratchNeo4j(SHOP);
  await using project = await scratchProject({ "checks/shop.yml": SUITE }, db);
  await using unchecked = await scratchProject({}, db);
  await using browser = await startBrowser();
  const report = () => Deno.readTextFile(join(project.root, ".graphcheck/runs/latest/report.html"));

  await t.step("a run", async () => {
    await project.cli("run");
    await browser.visit(await report(), async (page) => {
      assert.deepEqual((await tiles(page)).sort(), [
        "<b> 40",
        "Customer 40",
        "Item 40",
        "Order 40 · 1 failed",
        "PLACED 40 · 2 passed",
      ]);
      assert.equal(await page.locator(".diagram path").count(), 4);
      await page.locator(".tile.fail").click();
      assert.match(page.url(), /#shop\/Order.total.type$/);
    }, { javaScriptEnabled: false });
  });

  await t.step("the next run has the same diagram, whatever became of the stored one", async () => {
    const diagram = async () => /<div class="diagram">[^]*?<\/div>/.exec(await report())![0];
    const first = await diagram();
    await project.cli("run");
    assert.equal(await diagram(), first);
    const file = ".graphcheck/runs/.map.json";
    const kept = JSON.parse(await Deno.readTextFile(join(project.root, file)));
    for (const damaged of ["{", "null", JSON.stringify({ ...kept, diagram: { boxes: 3 } })]) {
      await project.write(file, damaged);
      assert.match((await project.cli("run")).stdout, /Report: /);
      assert.equal(await diagram(), first);
    }
  });

  await t.step("a redacted run has none", async () => {
    await project.cli("run", "--redact");
    assert.doesNotMatch(await report(), /Order|Customer|PLACED|class="map"/);
  });

  await t.step("a scan", async () => {
    const { code, stdout } = await unchecked.cli("scan", "--format", "html", "-o", "scan.html");
    assert.equal(code, 0);
    assert.match(stdout, /looks? wrong/);
    const html = await Deno.readTextFile(join(unchecked.root, "scan.html"));
    assert.doesNotMatch(html, /@example\.com/);
    await browser.visit(html, async (page) => {
      await page.locator(".tile", { hasText: /^Order 40 · 1 finding/ }).click();
      assert.match(await page.locator("main").innerText(), /Order.total[^]*1 of 40[^]*<img src=x>/);
      assert.equal(await page.locator(".check:visible").count(), 1);
    });
  });

  await t.step("a scan refuses flags that do not go together", async () => {
    for (const flags of [["-o", "x"], ["--format", "pdf"], ["--json", "--format", "html"]]) {
      assert.match((await unchecked.cli("scan", ...flags)).stderr, /--format/);
    }
  });
});

Deno.test("the labels at a type's ends are in order, so that a stored layout is used again", async () => {
  const labels = [..."ABCDE"];
  await using db = await scratchNeo4j(
    `CREATE ${labels.toReversed().map((label) => `(:${label})-[:R]->(:Z)`).join(", ")}`,
  );
  await using project = await scratchProject({}, db);
  const { stdout } = await project.cli("scan", "--format", "html");
  assert.match(stdout, /Relationship type R from A, B, C, D, E to Z/);
});

Deno.test("a run does not count more than 500 labels for its map", async () => {
  const labels = Array.from({ length: 500 }, (_, i) => `:Kind${i}`).join("");
  await using db = await scratchNeo4j(SHOP, `CREATE (${labels})`);
  await using project = await scratchProject({ "checks/shop.yml": SUITE }, db);
  const { outcome, sent } = await sentDuring(() => runSuites({ cwd: project.root }));
  assert.equal(outcome.totals.fail, 1);
  assert.deepEqual(sent.filter(({ text }) => text.includes("Kind")), []);
});

Deno.test("on a phone the map has whole names, the worst first", async () => {
  const names = ["A", "B", "ClinicalObservationGroupArchive"];
  const outline = {
    labels: names.map((name) => ({ name, count: 1 })),
    types: [{ name: "R", count: 1, from: ["A"], to: ["B"] }],
  };
  const about = (label: string) => ({ expected: { with: { label } } });
  const results = resultsOf([
    passed("a", about("A")),
    failed("b", 1, about(names[2])),
    passed("c", about("Absent")),
  ]);
  const map = await drawn(mapOfRun(results, outline));
  await using browser = await startBrowser();
  await browser.visit(renderHtml(results, { identity, history: [], map }), async (page) => {
    const name = page.locator(".tile.fail b");
    assert.ok(await name.evaluate((it) => it.scrollWidth <= it.clientWidth));
    const worst = (await page.locator(".tile.fail").boundingBox())!;
    const other = (await page.locator(".diagram .tile.pass").boundingBox())!;
    assert.ok(worst.y < other.y || (worst.y === other.y && worst.x < other.x));
    assert.match(await page.locator(".map h2").innerText(), /3 labels, 1 relationship type/);
  }, { viewport: { width: 360, height: 740 } });
});

Deno.test("of 300 labels, the diagram has the one in trouble, and no boxes overlap", async () => {
  const labels = Array.from({ length: 300 }, (_, i) => ({ name: `L${i}`, count: 1000 - i }));
  const types = labels.map(({ name, count }, i) => (
    { name: `T${i}`, count, from: [name], to: [`L${i * 7 % 300}`, "L0"] }
  ));
  const marks = [{ subject: { kind: "label", name: "L299" }, tone: "fail" }] as const;
  const { places, diagram } = await drawn(mapOf({ labels, types }, [...marks], () => "1 failed"));
  const { boxes, width, height } = diagram!;
  assert.equal(places.length, 600);
  assert.ok(width <= 1120 && height <= 440);
  assert.ok(boxes.some(({ key }) => key === "label:L299"));
  for (const a of boxes) {
    const under = boxes.filter((b) =>
      Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < a.height
    );
    assert.deepEqual(under, [a]);
  }
});
