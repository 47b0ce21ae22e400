import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { CHROMIUM } from "../../scripts/setup/prerequisites.ts";
import { provide } from "../../scripts/setup/provide.ts";
import { scratchDirectory } from "../support/results.ts";

/** Starts Chromium, which is stopped on disposal. */
export async function startBrowser() {
  const browser = await chromium.launch({ executablePath: await provide(CHROMIUM) });
  return {
    /** Opens a page from disk, and fails if it makes a request, logs an error or opens a dialog. */
    async visit(html: string, use: (page: Page) => Promise<void>, options?: BrowserContextOptions) {
      using dir = scratchDirectory();
      const url = pathToFileURL(join(dir.path, "report.html"));
      await Deno.writeTextFile(url, html);
      await using page = await browser.newPage({ offline: true, ...options });
      const trouble: string[] = [];
      page.on("request", (request) => request.url() !== url.href && trouble.push(request.url()));
      page.on("console", (message) => trouble.push(message.text()));
      page.on("pageerror", (error) => trouble.push(error.message));
      page.on("dialog", (dialog) => (trouble.push(dialog.message()), dialog.dismiss()));
      await page.goto(url.href);
      await use(page);
      assert.deepEqual(trouble, []);
    },
    [Symbol.asyncDispose]: () => browser.close(),
  };
}
