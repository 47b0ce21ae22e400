// A graph often makes a secret a node of its own, as in `(:SSN {number})`. Then the label says what
// it is, and the property's name says nothing. So may a table's name, or the key of a setting.

import type { ValueMap } from "../values/value.ts";
import { isSensitiveName, nameWords } from "./personal.ts";

const CONTENT = /^(?:value|number|num|no|key|code|hash|digest|street|(?:street )?line ?\d)$/;
/** The same in the statistics tables of MySQL, MariaDB and SQLite. */
const STATISTIC = /^(?:histogram|min value|max value|sample)$/;
/** The last word of a column that names the setting in its row: `meta_key`, `s.name`. */
const SETTING_COLUMN = /(?:key|name|setting|option|param|parameter|variable|\bk)$/i;
/** That of the column with its value. */
const VALUE_COLUMN = /(?:value|(?:\b|_)val|\bv)$/i;
const SETTING = /^[\w.-]{1,100}$/;

/** Whether a property's name only says that it is the content of its node or row. */
export function namesContent(property: string): boolean {
  const words = nameWords(property).join(" ");
  return CONTENT.test(words) || STATISTIC.test(words);
}

/** Whether a property is the secret that a label, type or table is named after. */
export function isHeldSecret(owners: readonly string[] | undefined, property: string): boolean {
  return owners !== undefined && owners.some(isSensitiveName) && namesContent(property);
}

/** Whether this may be a setting's value, of which only the rest of its row tells if it is secret. */
export function namesSettingValue(name: string): boolean {
  return VALUE_COLUMN.test(name);
}

/** Whether an entry is the value of a sensitive setting, as in `{key: "smtp_password", value: …}`. */
export function isSecretSetting(map: ValueMap, entry: string): boolean {
  if (!namesSettingValue(entry)) return false;
  return Object.entries(map).some(([column, name]) =>
    SETTING_COLUMN.test(column) && typeof name === "string" && SETTING.test(name) &&
    isSensitiveName(name)
  );
}
