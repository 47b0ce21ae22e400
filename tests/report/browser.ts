import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { MissingPrerequisite, which } from "../../scripts/programs.ts";
import { scratchDirectory } from "../support/results.ts";

const MAC = "/Applications/Chromium.app/Contents/MacOS";

/** Starts Chromium, which is stopped on disposal. */
export async function startBrowser() {
  const executablePath = ["chromium", "google-chrome", "Chromium"]
    .map((name) => which(name, [MAC])).find(Boolean);
  if (!executablePath) {
    throw new MissingPrerequisite("Chromium", { apt: "chromium", brew: "--cask chromium" });
  }
  const browser = await chromium.launch({ executablePath });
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
