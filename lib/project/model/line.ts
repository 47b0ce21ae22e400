import type { ValueMap } from "../../values/value.ts";
import type { Subject } from "./labels.ts";
import type { Part } from "./parts.ts";

/** One thing that a model says, as the conformance check that it becomes. */
export interface Line {
  id: string;
  rule: string;
  /** The rule's `with`. */
  options: ValueMap;
  /** Options that many checks share, and that are known to be sound, so none parses or copies them. */
  sharedOptions?: ValueMap;
  /** The label or type whose members it examines. Undefined if it spans the graph. */
  examines?: Subject;
  /** The label or type that it is written under. */
  under?: Subject;
  /** A part outside that label or type whose settings it also takes: the model's `closed`. */
  above?: Part;
  /** The parts between the label or type and the line, outermost first. It takes their settings. */
  within: Part[];
  /** Where it is written: a part, or one key of it. */
  at: { part: Part; key?: string };
  /** For each option that has another name in the model, that name. */
  written?: Record<string, string>;
  /** Settings of its own, which add to those written. */
  settings?: ValueMap;
}

/** A line about the members of the label or type that it is written under. */
export function lineOf(
  subject: Subject,
  suffix: string,
  line: Omit<Line, "id" | "examines" | "under">,
): Line {
  const population = { node: "label", rel: "rel_type", table: "table" }[subject.kind];
  return {
    ...line,
    id: `${subject.name}.${suffix}`,
    options: { [population]: subject.name, ...line.options },
    examines: subject,
    under: subject,
  };
}

/** The `within` and `at` of a line that is a whole part, such as a `key`. */
export function wholePart(part: Part): Pick<Line, "within" | "at"> {
  return { within: [part], at: { part } };
}

/** The `min` and `max` of a part such as `count`. Undefined if it has none that is sound. */
export function boundsOf(part: Part): ValueMap | undefined {
  const { exactly, min, max } = part.keys;
  if (exactly !== undefined && (min ?? max) !== undefined) {
    const message = 'it has "exactly" as well as "min" or "max"';
    part.report("contradiction", "exactly", message, "Keep one or the other.");
    return undefined;
  }
  if (!["exactly", "min", "max"].some((key) => part.has(key))) {
    part.report("missing_key", undefined, "it has no bound", 'Add "min", "max" or "exactly".');
  }
  if ((exactly ?? min ?? max) === undefined) return undefined;
  return { min: exactly ?? min ?? null, max: exactly ?? max ?? null };
}
