// The bodies that webhooks get. Only `text` is for a chat; the other keys are for programs.
import { answerOf } from "../../explain/answer.ts";
import { aboutLines, checkMessage } from "../../report/check_facts.ts";
import { offenderLines } from "../../report/offenders.ts";
import { measuredOf } from "../../results/outcome/measured.ts";
import { withOffenders } from "../../results/outcome/offenders.ts";
import { byCodePoint } from "../../values/compare.ts";
import { cut, formatCount, plural } from "../../values/text.ts";
import type { Audience } from "../subject.ts";
import { inert, inertOffender } from "./chat_text.ts";
import { advice, type News } from "./news.ts";
import { OFFENDERS_NAMED } from "./offenders.ts";
import type { Letter } from "./state.ts";

/** About how long the text of a message may get. Mattermost splits one of over 16,383 characters. */
const TEXT_LIMIT = 6000;
/** How many alerts a message lists for programs. Teams refuses a body of over 28 kB. */
const ALERTS_LISTED = 30;
const DETAIL_LIMIT = 400;

/** In the order in which a message lists them. */
const STATUSES = ["FAIL", "ERROR", "RECOVERED"] as const;

/** The messages that tell some news: one for each address, or for a config.hcl, for each piece. */
export function lettersOf(news: News[], { addresses, title, isHcl }: Audience): Letter[] {
  return [...new Set(addresses.map(({ id }) => id))].flatMap((to): Letter[] => {
    const own = news.filter((it) => it.to.includes(to));
    if (isHcl) return own.map((it) => hclLetter(it, to));
    return own.length > 0 ? [{ to, body: projectBody(own, title) }] : [];
  });
}

function hclLetter({ subject, status, reading, detail: words }: News, to: string): Letter {
  const detail = words ?? answerOf(reading!.of.check, reading!.result, 0).detail;
  const emoji = status === "RECOVERED" ? ":white_check_mark:" : ":red_circle:";
  const text = `${emoji} ${inert(subject)} ${status}: ${inert(detail)}`;
  const body = JSON.stringify({ text, check: subject, status, detail });
  return { to, body, repeats: { subject, status } };
}

function projectBody(unsorted: News[], project: string): string {
  const byName = unsorted.toSorted((a, b) => byCodePoint(a.subject, b.subject));
  const news = STATUSES.flatMap((status) => byName.filter((it) => it.status === status));
  const paragraphs = [headline(news, project)];
  let length = 0;
  for (const [at, it] of news.entries()) {
    if (length > TEXT_LIMIT) {
      paragraphs.push(`… and ${formatCount(news.length - at)} more`);
      break;
    }
    paragraphs.push(paragraphOf(it));
    length += paragraphs.at(-1)!.length;
  }
  const alerts = news.slice(0, ALERTS_LISTED).map((it) => ({
    check: it.subject,
    status: it.status,
    detail: detailOf(it),
    count: it.status === "FAIL" ? it.reading!.result.evidence!.total_count : undefined,
    new_offenders: it.added?.count,
  }));
  // Teams takes a single line break for a space.
  const text = paragraphs.join("\n\n");
  return JSON.stringify({ text, project, status: news[0].status, total: news.length, alerts });
}

function headline(news: News[], project: string): string {
  const counts = [...Map.groupBy(news, ({ status }) => status)].map(([status, { length }]) =>
    status === "ERROR"
      ? plural(length, "error")
      : `${formatCount(length)} ${status === "FAIL" ? "failing" : "recovered"}`
  );
  const sign = news[0].status === "RECOVERED" ? "✅" : "🔴";
  return `${sign} graphcheck, ${inert(project)}: ${counts.join(", ")}`;
}

function paragraphOf(news: News): string {
  const { subject, status, reading, added } = news;
  const isAnomalies = reading && measuredOf(reading.result).anomalies;
  const [one, many] = isAnomalies ? ["new anomaly", "new anomalies"] : ["new offender"];
  const growth = added ? ` (${plural(added.count, one, many)})` : "";
  const detail = detailOf(news);
  const head = `${status} ${inert(subject)}${growth}${detail && `: ${inert(detail)}`}`;
  if (!reading || status === "RECOVERED") return head;
  const about = aboutLines(reading.result).map((line) => cut(line, DETAIL_LIMIT));
  const found = isAnomalies
    ? anomalyItems(news).map(inert)
    : offenderItems(news).map(inertOffender);
  return [head, ...[...found, ...about.map(inert)].map((item) => `- ${item}`)].join("\n");
}

function detailOf({ reading, detail }: News): string {
  const result = reading?.result;
  return cut(
    detail ?? (result!.error ? advice(result!.error) : checkMessage(result!)),
    DETAIL_LIMIT,
  );
}

// The value of an anomaly is its sentence. The check's message already has the worst.
function anomalyItems({ reading, added }: News): string[] {
  const { result } = reading!;
  const sentences = added?.first.length
    ? added.first.slice(0, OFFENDERS_NAMED).map(({ value }) => String(value))
    : offenderLines(result, OFFENDERS_NAMED);
  return sentences.filter((it) => !checkMessage(result).startsWith(it))
    .map((it) => cut(it, DETAIL_LIMIT));
}

// The new offenders if they are known, since people have heard of the others.
function offenderItems({ reading, added }: News): string[] {
  const { result } = reading!;
  if (!added?.first.length) return offenderLines(result, OFFENDERS_NAMED);
  const measured = withOffenders(result.measured!, added.first);
  const evidence = { ...result.evidence!, total_count: added.count };
  return offenderLines({ ...result, measured, evidence }, OFFENDERS_NAMED);
}
