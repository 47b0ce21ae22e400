import { isJsonMap, type Json, type JsonMap } from "../../values/json.ts";
import type { CheckResult } from "../results.ts";
import {
  type Fields,
  listField,
  mapField,
  numberField,
  readFields,
  textField,
  textsField,
} from "./fields.ts";

/** The key and value of an offender as they are shown, and what was withheld of them. */
export type ShownParts = {
  /** The properties by which a person would look it up. It is empty for a row. */
  key: JsonMap;
  /** The bad value, or the whole row. Null if there is none to show. */
  value: Json;
  /** Which of `key` and `value` were masked. Both lists are absent if nothing looks withheld. */
  masked?: string[];
  /** Which of them were cut short. */
  cut?: string[];
};

/** An offender as a result lists it, in `measured.offenders`. */
export type ShownOffender = ShownParts & {
  /** The id of its element in the evidence. */
  id: string;
  /** The position of its row in a query's result, from 1. */
  row?: number;
  /** For `same_as`: `missing`, `extra` or `different`. */
  kind?: string;
  /** For a check of types, that of `value`. Where it is absent, `value` itself names the type. */
  type?: string;
};

const OFFENDER_FIELDS: Fields<ShownOffender> = {
  id: textField,
  row: numberField,
  kind: textField,
  type: textField,
  key: mapField,
  value: { read: (json) => json },
  masked: textsField,
  cut: textsField,
};

/** The offenders that a result lists. A redacted result, or one from GraphCheck, lists none. */
export function offendersOf({ measured }: Pick<CheckResult, "measured">): ShownOffender[] {
  const stored = listField.read(measured?.offenders ?? null) ?? [];
  return stored.filter(isJsonMap).map((json) => {
    const read = readFields(OFFENDER_FIELDS, json);
    return { ...read, id: read.id ?? "", key: read.key ?? {}, value: read.value ?? null };
  });
}

/** The same, with each row once. A row is listed for each node or relationship that it holds. */
export function distinctOffendersOf(check: Pick<CheckResult, "measured">): ShownOffender[] {
  const byRow = Map.groupBy(offendersOf(check), (offender) => offender.row ?? offender);
  return [...byRow.values()].map(([first]) => first);
}

/** A stored `measured` that lists these offenders. */
export function withOffenders(measured: JsonMap, offenders: ShownOffender[]): JsonMap {
  return { ...measured, offenders };
}
