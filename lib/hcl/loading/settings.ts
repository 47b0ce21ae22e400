import { parseSchedule, type Schedule, SCHEDULE_FORMS } from "../../project/schedule.ts";
import { parseDuration } from "../../values/time.ts";
import type { AttributeType, Reader } from "./reader.ts";
import { type Block, HclFault } from "../syntax/syntax.ts";

/** The attributes that `defaults` and `check` share. */
export const SETTINGS = ["on", "every", "timeout", "on_fail"];

/** What {@linkcode SETTINGS} say. */
export interface Settings {
  on?: { name: string; at: number };
  timeoutMs?: number;
  schedule?: Schedule;
  onFail?: { name: string; at: number };
}

/** A length of time, in milliseconds. */
export const DURATION: AttributeType<number> = {
  wanted: "a length of time above zero, with one unit: ms, s, m, h or d",
  example: '"30s"',
  read: (value) => typeof value === "string" ? parseDuration(value.trim()) : undefined,
};

const SCHEDULE: AttributeType<Schedule> = {
  wanted: SCHEDULE_FORMS,
  example: '"5m" or "0 9 * * *"',
  read: (value) => typeof value === "string" ? parseSchedule(value) : undefined,
};

/** The settings of a block, over those that it inherits. */
export function readSettings(reader: Reader, block: Block, inherited: Settings): Settings {
  return {
    on: readReference(reader, block, "on") ?? inherited.on,
    timeoutMs: reader.get(block, "timeout", DURATION) ?? inherited.timeoutMs,
    schedule: reader.get(block, "every", SCHEDULE) ?? inherited.schedule,
    onFail: readReference(reader, block, "on_fail") ?? inherited.onFail,
  };
}

function readReference(reader: Reader, block: Block, attribute: string): Settings["on"] {
  const value = block.attributes.get(attribute)?.value;
  if (!value) return undefined;
  const last = value.kind === "access" ? value.steps.at(-1) : undefined;
  const named = last?.kind === "key" ? last.key : value;
  if (named.kind === "literal" && typeof named.value === "string") {
    return { name: named.value, at: value.at };
  }
  const fix = `Write ${attribute} = "name", or a dotted reference that ends in the name.`;
  return reader.report(new HclFault(value.at, `"${attribute}" must be a name in quotes`, fix));
}
