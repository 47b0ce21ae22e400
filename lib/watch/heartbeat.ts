// Tells a dead man's switch how a run of a config.hcl went, in groundtruth's words.
import { Buffer } from "node:buffer";
import type { CheckAnswer } from "../explain/answer.ts";
import { type Heartbeat, PLACEHOLDER, type PLACEHOLDERS } from "../hcl/definitions.ts";
import { fail } from "../values/problem.ts";
import { escapeControls } from "../values/text.ts";
import { post } from "./post.ts";

/** The most bytes that the default body has. */
const BODY_LIMIT = 8192;
/** Room for the line that counts what was left out. */
const ENDING_BYTES = 32;
const ROWS_SHOWN = 2;

type Placeholders = Record<(typeof PLACEHOLDERS)[number], string>;

/** Whether groundtruth counts a check as failing. */
export function isFailing({ status }: CheckAnswer): boolean {
  return status !== "pass" && status !== "warn";
}

/** Pings the address for success or the one for failure. It throws if that is not accepted. */
export async function sendHeartbeat(
  heartbeat: Heartbeat,
  answers: CheckAnswer[],
  config: string,
): Promise<void> {
  const { url, failUrl, contentType } = heartbeat;
  const isGood = answers.length > 0 && !answers.some(isFailing);
  const refusal = await post(
    isGood
      ? { url: url() }
      : { url: failUrl(), contentType, body: failBody(heartbeat, answers, config) },
  );
  if (!refusal) return;
  const fix = 'Check the addresses in the "heartbeat" block.';
  fail("notify.not_delivered", `The heartbeat was not delivered: ${refusal.why}`, fix);
}

function failBody(heartbeat: Heartbeat, answers: CheckAnswer[], config: string): string {
  const isJson = heartbeat.contentType === "application/json";
  const template = heartbeat.failBody?.() ?? (isJson ? "{{json}}" : "{{summary}}\n{{failures}}");
  const values = placeholdersOf(answers, config);
  return template.replace(PLACEHOLDER, (_, name: keyof Placeholders) => {
    const needsEscaping = isJson && !name.endsWith("json");
    return needsEscaping ? JSON.stringify(values[name]).slice(1, -1) : values[name];
  });
}

function placeholdersOf(answers: CheckAnswer[], config: string): Placeholders {
  const count = (status: CheckAnswer["status"]): string =>
    String(answers.filter((it) => it.status === status).length);
  const brief = ({ name, status, detail }: CheckAnswer) => ({
    name,
    status: status.toUpperCase(),
    detail,
  });
  const failures = answers.filter(isFailing);
  const totals = { status: "fail", total: answers.length, failed: failures.length };
  const summary = `groundtruth: ${totals.failed}/${totals.total} checks FAILED on "${config}"`;
  const checks = answers.map((it) => ({ ...brief(it), sample: it.sample }));
  return {
    status: totals.status,
    total: String(totals.total),
    failed: String(totals.failed),
    passed: count("pass"),
    warned: count("warn"),
    errored: count("error"),
    config,
    summary,
    failures: failureLines(failures, BODY_LIMIT - Buffer.byteLength(summary) - ENDING_BYTES),
    json: JSON.stringify({ config, ...totals, checks }),
    summary_json: JSON.stringify(summary),
    failures_json: JSON.stringify(failures.map(brief)),
  };
}

function failureLines(failures: CheckAnswer[], room: number): string {
  const entries: string[] = [];
  for (const { status, name, detail, sample } of failures) {
    const rows = sample.slice(0, ROWS_SHOWN).map((row) => `    ${JSON.stringify(row)}`);
    const entry = [escapeControls(`${status.toUpperCase()}  ${name} — ${detail}`), ...rows].join(
      "\n",
    );
    room -= Buffer.byteLength(entry) + 1;
    if (room < 0) {
      return [...entries, `(+${failures.length - entries.length} more checks)`].join("\n");
    }
    entries.push(entry);
  }
  return entries.join("\n");
}
