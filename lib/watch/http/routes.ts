import { unescape } from "node:querystring";
import { answerOfStanding } from "../board.ts";
import type { Watcher } from "../watcher.ts";
import { checkReply, checksReply } from "./checks.ts";
import { metricsReply } from "./metrics.ts";
import { type Reply, textReply } from "./reply.ts";

const ONE_CHECK = "/checks/";

/** The reply to a request for one of a watch's pages. */
export async function respond({ pathname, searchParams }: URL, watcher: Watcher): Promise<Reply> {
  if (pathname === "/metrics") return await metricsReply(watcher.standings(), watcher.figures());
  if (pathname === "/checks") {
    return checksReply(watcher.standings().map(answerOfStanding), searchParams);
  }
  if (pathname.startsWith(ONE_CHECK)) {
    const name = unescape(pathname.slice(ONE_CHECK.length));
    const standing = watcher.standings().find(({ planned }) => planned.name === name);
    if (!standing) return textReply(404, `check not found: ${name}`);
    return checkReply(answerOfStanding(standing), searchParams);
  }
  if (pathname !== "/") return textReply(404, "not found");
  const html = await watcher.report();
  if (html === undefined) return textReply(503, "No check has finished yet.");
  return { status: 200, contentType: "text/html; charset=utf-8", body: html };
}
