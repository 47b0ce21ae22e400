import { Decimal, type Value } from "../../../values/value.ts";
import { Ambiguous, type Conventions } from "./conventions.ts";
import type { ImportName } from "./import_name.ts";

const PLAIN = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d{1,4})?$/i;
/** Such as the postcode `01234`, which no number gives back. */
const LEADING_ZERO = /^[+-]?0\d/;
/** The types that say, in a header, that a column holds numbers. */
const NUMBER_TYPES = ["byte", "short", "int", "long", "float", "double"];
/** Such as `1,234` or `1.234`, whose mark may be a decimal one or may part thousands. */
const EITHER = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;

/** Digits in groups of three (or two, in India) before each decimal mark. */
const GROUPED: Record<string, RegExp> = {
  ".": /^[+-]?[1-9]\d{0,2}([,\s'’])(?:\d{2,3}\1)*\d{3}(?:\.\d*)?$/,
  ",": /^[+-]?[1-9]\d{0,2}([.\s'’])(?:\d{3}\1)*\d{3}(?:,\d*)?$/,
};

const UNSURE = new Ambiguous(
  "could have either a decimal mark or a thousands separator",
  "Save the file with commas between fields, a point for decimals and no thousands separators.",
);

/** The number in a cell as a spreadsheet may have written it, or undefined if it holds none. */
export function readNumber(
  cell: string,
  conventions: Conventions,
  declared?: ImportName,
): Value | Ambiguous | undefined {
  if (declared && NUMBER_TYPES.includes(declared.type) && PLAIN.test(cell)) {
    return new Decimal(cell);
  }
  if (LEADING_ZERO.test(cell)) return undefined;
  if (/^-?\d+$/.test(cell)) return BigInt(cell);
  if (/^nan$/i.test(cell)) return NaN;
  if (/^[+-]?inf(inity)?$/i.test(cell)) return cell.startsWith("-") ? -Infinity : Infinity;
  const text = PLAIN.test(cell) ? cell : undecorated(cell);
  if (EITHER.test(text)) {
    // Where commas part the fields, a point is the decimal mark unless other cells say otherwise.
    const usual = conventions.delimiter === "," && text.includes(".") ? "." : undefined;
    const mark = conventions.answer("decimal mark", usual);
    return mark ? withMark(text, mark) : UNSURE;
  }
  const point = withMark(text, ".");
  const comma = point ? undefined : withMark(text, ",");
  if ((point ?? comma) && /[.,]/.test(text)) conventions.learn("decimal mark", point ? "." : ",");
  return point ?? comma;
}

/** Without a currency sign, and with a plain minus: `($5)` and `5-` are both `-5`. */
function undecorated(cell: string): string {
  return cell.normalize("NFKC").replace(/\p{Sc}/u, "").trim()
    .replace(/^\((.*)\)$|^(.*)-$/, "-$1$2").replace(/^[−-]\s*/, "-");
}

function withMark(text: string, mark: string): Decimal | undefined {
  if (mark === "." && PLAIN.test(text)) return new Decimal(text);
  const digits = GROUPED[mark].test(text)
    ? text.replace(/[.,\s'’]/g, (found) => found === mark ? mark : "")
    : text;
  const plain = digits.replace(mark, ".");
  return PLAIN.test(plain) && (mark === "." || !digits.includes("."))
    ? new Decimal(plain)
    : undefined;
}
