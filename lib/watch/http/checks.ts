// `/checks` and `/checks/NAME`, in groundtruth's three formats.
import { stringify } from "yaml";
import { formatJson } from "../../evidence/show.ts";
import type { CheckAnswer } from "../../explain/answer.ts";
import { toPlain } from "../../values/json.ts";
import { escapeControls } from "../../values/text.ts";
import { isFailing } from "../heartbeat.ts";
import { type Reply, textReply } from "./reply.ts";

const TAGS: Record<string, string> = { pass: "PASS", warn: "WARN", fail: "FAIL", error: "ERR " };

/** Some or all of the checks. The status is that of them all, so that no filter hides a failure. */
export function checksReply(answers: CheckAnswer[], query: URLSearchParams): Reply {
  const statuses = query.getAll("status").flatMap((list) => list.toLowerCase().split(","));
  if (!statuses.every((status) => Object.hasOwn(TAGS, status))) {
    return textReply(400, "status must be pass, warn, fail or error");
  }
  const limit = query.get("limit");
  if (limit !== null && !/^\d+$/.test(limit)) return textReply(400, "limit must be a whole number");
  const chosen = answers.filter(({ status }) => statuses.length === 0 || statuses.includes(status));
  return formatted(chosen.slice(0, Number(limit ?? Infinity)), answers.some(isFailing), query);
}

/** One check. */
export function checkReply(answer: CheckAnswer, query: URLSearchParams): Reply {
  return formatted(answer, isFailing(answer), query);
}

function formatted(
  data: CheckAnswer | CheckAnswer[],
  failing: boolean,
  query: URLSearchParams,
): Reply {
  const status = failing ? 503 : 200;
  switch (query.get("format") ?? "json") {
    case "json":
      return { status, contentType: "application/json", body: JSON.stringify(data) };
    case "yaml":
      return { status, contentType: "application/yaml", body: stringify(toPlain(data)) };
    case "text":
      return textReply(status, [data].flat().flatMap(linesOf).map((line) => `${line}\n`).join(""));
    default:
      return textReply(400, "format must be json, yaml or text");
  }
}

function linesOf({ status, name, detail, sample }: CheckAnswer): string[] {
  const rows = sample.map((row) =>
    Object.entries(row).map(([key, value]) => `${key}=${formatJson(value)}`).join(" ")
  );
  return [`[${TAGS[status]}] ${name} ${detail}`, ...rows.map((row) => `    ${row}`)].map(
    escapeControls,
  );
}
