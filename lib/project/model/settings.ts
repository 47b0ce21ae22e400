import { filterOf } from "../../graph/filter.ts";
import { tokenizeCypher } from "../../graph/syntax/tokens.ts";
import type { Rule } from "../../rules/rule.ts";
import { isMap, type Value, type ValueMap } from "../../values/value.ts";
import { SETTINGS } from "./forms.ts";
import type { Subject } from "./labels.ts";
import type { Line } from "./line.ts";
import { type Part, without } from "./parts.ts";

/** The settings that speak of the members examined, and so do not pass from a type to its ends. */
const OF_MEMBERS = ["where", "show", "waive"];

/**
 * The settings of a line's check. Tags and waivers add up, every `where` must hold, and a draft
 * makes drafts of all below it. Of any other setting, the nearest wins.
 */
export function settingsOf(line: Line, model: Part, rule: Rule): ValueMap {
  const { examines, under } = line;
  const levels: ValueMap[] = [
    ...[model, line.above].flatMap((part) => part ? [forKind(part.keys, examines?.kind)] : []),
    ...(under?.parts ?? []).map(({ keys }) =>
      under === examines ? keys : without(keys, OF_MEMBERS)
    ),
    ...line.within.map(({ keys }) => keys),
    line.settings ?? {},
  ];
  const all = (key: string): Value[] => levels.flatMap((level) => level[key] ?? []);
  const settings: ValueMap = {};
  for (const key in SETTINGS) {
    const nearest = levels.findLast((level) => level[key] != null);
    if (nearest) settings[key] = nearest[key];
  }
  settings.tags = all("tags");
  if (settings.waive) settings.waive = all("waive");
  if (settings.where) settings.where = allHold(all("where") as string[], examines?.kind);
  settings.generated = partsAbove(line, model).some((part) => part.flag("generated"));
  const show = [...keyOf(line), ...(settings.show ?? showOf(examines) ?? []) as string[]];
  if (show.length > 0) settings.show = [...new Set(show)];
  // What the rule cannot take passes it by, unless it was written for this very check.
  const own = ownSettings(line);
  return without(settings, (rule.refuses ?? []).filter((key) => own[key] === undefined));
}

/** The parts that a line takes settings from, the outermost first. */
export function partsAbove({ above, under, within }: Line, model: Part): Part[] {
  return [model, ...above ? [above] : [], ...under?.parts ?? [], ...within];
}

/** The settings that were written for a line's check and no other, as those of a `count`. */
export function ownSettings({ at, under, within }: Line): ValueMap {
  const nearest = within.at(-1);
  const isShared = !under || !nearest || (nearest === at.part && at.key !== undefined);
  return isShared ? {} : nearest.keys;
}

// An offender of the key itself may lack it, so that check finds another name where it must.
function keyOf({ examines, rule }: Line): string[] {
  if (!examines || rule === "key") return [];
  return [examines, ...examines.ancestors].find(({ key }) => key.length > 0)?.key ?? [];
}

function showOf(subject?: Subject): Value | undefined {
  if (!subject) return undefined;
  return subject.parts.findLast(({ keys }) => keys.show)?.keys.show ?? showOf(subject.parent);
}

function allHold(conditions: string[], kind?: Subject["kind"]): string {
  if (conditions.length === 1) return conditions[0];
  // A line break ends a trailing comment.
  if (kind === "table") return conditions.map((text) => `(${text.trim()}\n)`).join(" AND ");
  return conditions.map((text) => filterOf({ text, params: {} }).compile().text).join(" AND ");
}

// The model's own settings stand above nodes, relationships and tables alike, but some suit only one kind.
function forKind(keys: ValueMap, kind?: Subject["kind"]): ValueMap {
  const { where, waive } = keys;
  const fitting = { ...keys };
  if (typeof where === "string" && (kindOfCondition(where) ?? kind) !== kind) delete fitting.where;
  if (kind !== "table") delete fitting.profile;
  if (Array.isArray(waive) && (kind === "node" || kind === "table")) {
    fitting.waive = waive.filter((it) => !namesEnds(it));
  }
  return fitting;
}

function kindOfCondition(where: string): Subject["kind"] | undefined {
  const tokens = tokenizeCypher(where).map(({ text }) => text);
  const variables = tokens.filter((_, index) => ![".", "$", ":"].includes(tokens[index - 1]));
  // A condition on nodes may well bind an `r` of its own, as in `EXISTS { (n)-[r]->() }`.
  if (variables.includes("n")) return "node";
  return variables.includes("r") ? "rel" : undefined;
}

function namesEnds(waiver: Value): boolean {
  return isMap(waiver) && isMap(waiver.key) && Object.values(waiver.key).some(isMap);
}
