// The blocks that say whom to tell: `notify`, `heartbeat` and `state`.
import { type Address, isWebUrl } from "../../project/watch_settings.ts";
import { GraphcheckError } from "../../values/problem.ts";
import { nearest, quote } from "../../values/text.ts";
import { type Alerting, type Heartbeat, PLACEHOLDER, PLACEHOLDERS } from "../definitions.ts";
import { ENV_UNSET } from "../evaluation/functions.ts";
import { type Attribute, type Block, HclFault } from "../syntax/syntax.ts";
import { type AttributeType, type Reader, TEXT } from "./reader.ts";

const WEB_URL: AttributeType<string> = {
  wanted: "an http or https URL",
  example: 'env("WEBHOOK_URL")',
  read: (value) => typeof value === "string" && isWebUrl(value) ? value.trim() : undefined,
};

const CONTENT_TYPE: AttributeType<Heartbeat["contentType"]> = {
  wanted: '"text/plain" or "application/json"',
  example: '"application/json"',
  read: (value) => value === "text/plain" || value === "application/json" ? value : undefined,
};

/** Reads those blocks of a file. */
export function readAlerting(reader: Reader, root: Block): Alerting {
  const { notify = [], heartbeat = [], state = [] } = Object.groupBy(root.blocks, (it) => it.type);
  for (const block of state) {
    reader.labelled(block);
    reader.only(block, ["dsn"]);
    readLater(reader, block.attributes.get("dsn"), TEXT);
  }
  if (heartbeat.length > 1) {
    reader.report(new HclFault(heartbeat[1].at, '"heartbeat" is given twice', "Keep one of them."));
  }
  return {
    notifiers: readNotifiers(reader, notify),
    heartbeat: heartbeat[0] && readHeartbeat(reader, heartbeat[0]),
    hasStateBlock: state.length > 0,
  };
}

/** Reports an `on_fail` that names no `notify` block. */
export function requireNotifier(
  reader: Reader,
  { name, at }: { name: string; at: number },
  { notifiers }: Alerting,
): void {
  if (notifiers.has(name)) return;
  const near = nearest(name, notifiers.keys());
  const fix = near ? `Use ${quote(near)}.` : `Add notify "webhook" ${quote(name)} { url = ... }`;
  reader.report(new HclFault(at, `No notifier is named ${quote(name)}`, fix));
}

function readNotifiers(reader: Reader, blocks: Block[]): Map<string, Address> {
  const notifiers = new Map<string, Address>();
  for (const block of blocks.filter((it) => reader.labelled(it, "type", "name"))) {
    const [type, name] = block.labels;
    if (type !== "webhook") {
      const fix = 'Write notify "webhook", which serves Slack, Teams and Mattermost too.';
      reader.report(new HclFault(block.at, `There is no notifier of type ${quote(type)}`, fix));
    }
    if (notifiers.has(name)) {
      const message = `Two notifiers are named ${quote(name)}`;
      reader.report(new HclFault(block.at, message, "Rename one of them."));
    }
    reader.only(block, ["url"]);
    const url = readLater(reader, reader.required(block, "url"), WEB_URL)!;
    notifiers.set(name, { id: name, label: `notifier ${quote(name)}`, url });
  }
  return notifiers;
}

function readHeartbeat(reader: Reader, block: Block): Heartbeat {
  reader.labelled(block);
  reader.only(block, ["url", "fail_url", "fail_body", "content_type"]);
  const url = readLater(reader, reader.required(block, "url"), WEB_URL)!;
  const failUrl = readLater(reader, block.attributes.get("fail_url"), WEB_URL);
  return {
    url,
    failUrl: failUrl ?? (() => withFailPath(url())),
    failBody: readLater(reader, block.attributes.get("fail_body"), TEXT, (template, at) => {
      reportUnknownPlaceholders(reader, template, at);
    }),
    contentType: reader.get(block, "content_type", CONTENT_TYPE) ?? "text/plain",
  };
}

function withFailPath(text: string): string {
  const url = new URL(text);
  url.pathname = `${url.pathname.replace(/\/+$/, "")}/fail`;
  return url.href;
}

function reportUnknownPlaceholders(reader: Reader, template: string, at: number): void {
  const known: readonly string[] = PLACEHOLDERS;
  for (const [, name] of template.matchAll(PLACEHOLDER)) {
    if (known.includes(name)) continue;
    const message = `"fail_body" has the unknown placeholder ${quote(name)}`;
    reader.report(new HclFault(at, message, `Use one of: ${known.join(", ")}.`));
  }
}

/**
 * Judges an attribute now, and gives it on request. A variable that is unset is no fault of the
 * file, so that is thrown only to whoever asks for the value.
 */
function readLater(
  reader: Reader,
  attribute: Attribute | undefined,
  type: AttributeType<string>,
  examine?: (text: string, at: number) => void,
): (() => string) | undefined {
  if (!attribute) return undefined;
  const value = reader.evaluate(attribute.value);
  if (value instanceof HclFault && value.code === ENV_UNSET) return throwing(reader, value);
  // A secret that CI was not given is often set to nothing.
  if (value === "" && attribute.value.kind === "call") {
    const message = `The variable that ${quote(attribute.name)} is read from is empty`;
    return throwing(reader, new HclFault(attribute.value.at, message, "Set it.", ENV_UNSET));
  }
  const text = reader.fit(attribute, value, type);
  if (text !== undefined) examine?.(text, attribute.value.at);
  return () => text!;
}

function throwing(reader: Reader, fault: HclFault): () => never {
  return () => {
    throw new GraphcheckError(reader.document.problem(fault));
  };
}
