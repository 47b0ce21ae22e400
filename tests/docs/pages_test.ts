import assert from "node:assert/strict";
import { existsSync, globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseSuite } from "../../lib/project/suite/load.ts";
import { ROOT } from "../../scripts/programs.ts";

const pages = globSync(["*.md", "docs/*.md", "examples/**/*.md"], { cwd: ROOT });
const read = (page) => readFileSync(join(ROOT, page), "utf8");
const anchors = (page) =>
  [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-")
  );

Deno.test("every suite in the docs loads", () => {
  // The GraphRAG rules need a project's model, so their own tests run those examples.
  const suites = pages.filter((page) => !/rules|graphrag/.test(page)).flatMap((page) =>
    [...read(page).matchAll(/^```yaml\n([^]*?)^```/gm)].map(([, text]) => ({ page, text }))
  ).filter(({ text }) => /^(model|conformance|competency|drift):/m.test(text));
  assert.ok(suites.length > 5);
  assert.deepEqual(
    suites.flatMap(({ page, text }) =>
      parseSuite(text, page, {}, { purpose: "validate" }).problems
    ),
    [],
  );
});

Deno.test("every link between pages leads somewhere", () => {
  const broken = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].filter(([, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      return !existsSync(join(ROOT, target)) || (anchor && !anchors(target).includes(anchor));
    }).map(([link]) => `${page}: ${link}`)
  );
  assert.deepEqual(broken, []);
});
