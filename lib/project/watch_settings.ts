// What graphcheck.yml and a suite say of watching. A cron expression is only kept here: it is read
// by `schedule.ts`, whose library a plain run has no use for.
import * as z from "zod";
import { broken, list, text } from "../rules/options.ts";
import type { Location } from "../values/problem.ts";
import type { YamlFile } from "./yaml/file.ts";

/** An `every`, and where it stands. */
export interface WrittenSchedule {
  text: string;
  at: Location;
}

/** An entry of `notify`. It has either `url`, which is a secret, or `url_env`. */
export interface WrittenAddress {
  url?: string;
  url_env?: string;
  /** It is told only of the checks with this owner. */
  owner?: string;
}

/** The `watch` and `notify` of a graphcheck.yml. */
export interface WatchSettings {
  every?: WrittenSchedule;
  notify: WrittenAddress[];
}

/** Where alerts or a heartbeat go. */
export interface Address {
  /** Tells it from others, also after a restart. It holds nothing of the URL. */
  id: string;
  /** How messages to the user name it. */
  label: string;
  owner?: string;
  /** The secret itself. It throws if a variable is unset, or holds something else. */
  url(): string;
}

/** Whether text is an http or https URL. */
export function isWebUrl(text: string): boolean {
  return /^https?:\/\/\S+$/i.test(text.trim()) && URL.canParse(text);
}

/** The schema of `every`. */
export const everySchema: z.ZodType<string> = z.preprocess(
  // A bare number is then refused for lacking its unit, and not for its type.
  (value) => typeof value === "bigint" ? String(value) : value,
  text.refine(
    (every) => /^\s*(@|\S+\s+\S|[\d.]+ ?[a-z]+\s*$)/.test(every),
    broken(
      "must be a length of time or a cron expression",
      'Write it like 10m, or like "0 6 * * *" in quotes.',
    ),
  ),
);

const addressSchema = z.strictObject({
  url: z.string().refine(
    isWebUrl,
    broken("must be an http or https URL", 'Paste all of it, or name a variable in "url_env".'),
  ).optional(),
  url_env: z.string().refine(
    (name) => /^[A-Za-z_]\w*$/.test(name),
    broken("must be the name of a variable", "Write it like SLACK_WEBHOOK, with no $."),
  ).optional(),
  owner: text.transform((owner) => owner.trim()).optional(),
}).refine(
  ({ url, url_env }) => (url === undefined) !== (url_env === undefined),
  broken('needs exactly one of "url" and "url_env"', "Write it like { url_env: SLACK_WEBHOOK }."),
);

/** The schema of `watch`. */
export const watchSchema: z.ZodType<{ every?: string }> = z.strictObject({
  every: everySchema.optional(),
});

/** The schema of `notify`. */
export const notifySchema: z.ZodType<WrittenAddress[]> = list(z.array(addressSchema));

/** The `every` at `path` of a file, if there is one. */
export function writtenSchedule(
  file: YamlFile,
  path: string[],
  text: string | undefined,
): WrittenSchedule | undefined {
  if (text === undefined) return undefined;
  return { text, at: { file: file.file, line: file.line(path), column: 1 } };
}
