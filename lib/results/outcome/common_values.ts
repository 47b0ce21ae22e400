// The bad values that repeat among a check's offenders.
import { isJsonMap, type Json, numberOf } from "../../values/json.ts";
import { type Field, listField } from "./fields.ts";
import type { ShownParts } from "./offenders.ts";
import { isExactPart } from "./withheld.ts";

/** How many of the commonest values are kept. */
export const COMMON_VALUES = 5;

/** A bad value as it is shown, and how many offenders have it. */
export type CommonValue = { value: Json; count: number };

/** `measured.common_values`. Redaction would leave nothing of them. */
export const commonValuesField: Field<CommonValue[]> = {
  read: (json) =>
    listField.read(json)?.filter(isJsonMap)
      .map(({ value = null, count }) => ({ value, count: numberOf(count) ?? 0 })),
  redaction: "drop",
};

/** Whether values are worth counting: some offenders are not listed, and values can be shown. */
export function hasUnlistedValues(listed: ShownParts[], total: number): boolean {
  return total > listed.length && listed.some((it) => isExactPart(it, "value"));
}

/** The values of some offenders, each of which stands for `count`. A mask is no value. */
export function commonValuesOf(groups: { offender: ShownParts; count: number }[]): CommonValue[] {
  return groups.filter(({ offender, count }) => count > 1 && isExactPart(offender, "value"))
    .map(({ offender, count }) => ({ value: offender.value, count }))
    .sort((a, b) => b.count - a.count).slice(0, COMMON_VALUES);
}
