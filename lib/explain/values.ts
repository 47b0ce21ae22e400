import { valueKey } from "../values/compare.ts";
import { isSecretSetting } from "../evidence/holders.ts";
import { formatJson, show, type ShowOptions, showsWhole } from "../evidence/show.ts";
import { nearest, quote } from "../values/text.ts";
import type { Value } from "../values/value.ts";
import { type Offending, someHave } from "./offenders.ts";

/** The most properties that clues are on. */
const MAX_TOLD = 3;

/** What the offenders hold in the properties that the check reads, or under a similar name. */
export function valueClues(offending: Offending, given: ShowOptions): string[] {
  const options = { ...given, owners: [offending.population.name ?? ""] };
  return offending.checked.slice(0, MAX_TOLD).flatMap((property) => {
    const stored = offending.members.map(({ properties }) => properties[property])
      .filter((value) => value !== undefined);
    if (stored.length === 0) return lookAlike(offending, property);
    if (offending.members.some(({ properties }) => isSecretSetting(properties, property))) {
      return [];
    }
    const text = (value: Value): string => formatJson(show(value, property, options));
    const isShown = (value: Value): boolean => showsWhole(value, property, options);
    return [
      ...commonest(offending, property, stored, text),
      // Naming the value that a masked one is close to would unmask it.
      ...nearlyAllowed(offending, stored.filter(isShown), text, isShown),
    ];
  });
}

function lookAlike(offending: Offending, property: string): string[] {
  const keys = offending.members.flatMap(({ properties }) => Object.keys(properties));
  const near = nearest(property, new Set(keys));
  if (near === undefined) return [];
  const count = keys.filter((key) => key === near).length;
  return [`${someHave(count, offending)} ${quote(near)}, which may be ${quote(property)} misnamed`];
}

function commonest(
  offending: Offending,
  property: string,
  stored: Value[],
  text: (value: Value) => string,
): string[] {
  const groups = [...Map.groupBy(stored, (it) => valueKey(it)).values()];
  groups.sort((a, b) => b.length - a.length);
  const [top] = groups;
  if (top.length > 1 && 2 * top.length >= stored.length) {
    return [`${someHave(top.length, offending)} ${property}: ${text(top[0])}`];
  }
  return [];
}

function nearlyAllowed(
  { check }: Offending,
  stored: Value[],
  text: (value: Value) => string,
  isShown: (value: Value) => boolean,
): string[] {
  const allowed = (check.rule.allowedValues?.(check.options) ?? [])
    .filter((it) => typeof it === "string")
    .filter(isShown);
  return [...new Set(stored)].flatMap((value) => {
    const near = typeof value === "string" && nearest(value, allowed);
    return near ? [`${text(value)} is close to the allowed ${quote(near)}`] : [];
  }).slice(0, MAX_TOLD);
}
