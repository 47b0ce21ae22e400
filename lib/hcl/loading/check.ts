import { quote } from "../../values/text.ts";
import { ENV_UNSET } from "../evaluation/functions.ts";
import { hcl } from "../kind.ts";
import type { HclCheck, Tier } from "../definitions.ts";
import { type AttributeType, type Reader, TEXT, TEXTS } from "./reader.ts";
import { columnsIn } from "./references.ts";
import { DURATION, SETTINGS, type Settings } from "./settings.ts";
import { type Attribute, type Block, HclFault } from "../syntax/syntax.ts";
import { readValidate } from "./validate.ts";

const TIERS = ["warn", "fail"] as const;

const COUNT: AttributeType<number> = {
  wanted: "a whole number, 0 or more",
  example: "5",
  read: (value) => typeof value === "bigint" && value >= 0 ? Number(value) : undefined,
};

const DURATION_OR_ZERO: AttributeType<number> = {
  wanted: "a length of time, with one unit: s, m, h or d",
  example: '"15m"',
  read: (value) => typeof value === "string" && /^0+[smhd]$/.test(value) ? 0 : DURATION.read(value),
};

/** The checks of a `check` block: one, or one for each item of `for_each`. */
export async function readCheck(
  reader: Reader,
  block: Block,
  suiteId: string,
  { on, timeoutMs, schedule, onFail }: Settings,
): Promise<Iterable<HclCheck>> {
  const { document } = reader;
  reader.only(block, ["query", "for_each", ...SETTINGS, ...TIERS], [...TIERS, "validate"]);
  const tiers = TIERS.flatMap((name) => readTier(reader, block, name) ?? []);
  const rules = reader.single(block, "validate");
  const validate = rules && "type" in rules ? await readValidate(reader, rules) : undefined;
  if (validate && tiers.length > 0) {
    const message = 'A check cannot have both "validate" and "warn" or "fail"';
    reader.report(new HclFault(rules!.at, message, "Split it into two checks."));
  }
  const items = reader.get(block, "for_each", TEXTS) ?? [undefined];
  const query = reader.required(block, "query");
  if (!reader.labelled(block, "name") || !query) return [];
  const [name] = block.labels;
  if (items.length === 0) {
    const message = `Check ${quote(name)} has an empty "for_each"`;
    reader.ignore(new HclFault(block.at, message, "Add an item, or remove the check."));
  }
  return items.values().map((item): HclCheck => ({
    kind: "foreign",
    ownKind: hcl,
    id: item === undefined ? name : `${name}[${item}]`,
    suiteId,
    pattern: "competency-shape",
    severity: tiers.length === 1 && tiers[0].name === "warn" ? "warn" : "error",
    tags: [],
    provenance: null,
    generated: false,
    allowEmpty: false,
    timeoutMs,
    source: { file: document.file, line: document.lineOf(block.at) },
    on: on?.name,
    schedule,
    onFail: onFail?.name,
    ...readQuery(reader, query, item),
    tiers,
    validate,
    document,
  }));
}

function readQuery(
  reader: Reader,
  attribute: Attribute,
  item: string | undefined,
): Pick<HclCheck, "query" | "problem"> {
  const names = new Map(item === undefined ? [] : [["each", { value: item }]]);
  const value = reader.evaluate(attribute.value, names);
  const resolved = value instanceof HclFault ? undefined : reader.fit(attribute, value, TEXT);
  const query = resolved ?? reader.document.slice(attribute.value);
  reader.budget.spendOn(query + item, attribute.at);
  if (!(value instanceof HclFault)) return { query };
  if (value.code !== ENV_UNSET) reader.warn(value);
  return { query, problem: reader.document.problem(value) };
}

function readTier(reader: Reader, check: Block, name: Tier["name"]): Tier | undefined {
  const written = reader.single(check, name);
  if (!written || "value" in written) return written && tierOf(reader, name, written, 0);
  reader.labelled(written);
  reader.only(written, ["when", "sample", "sustained"]);
  const sustainedMs = reader.get(written, "sustained", DURATION_OR_ZERO);
  if (sustainedMs !== undefined && name === "warn") {
    const { at } = written.attributes.get("sustained")!;
    const fix = 'Remove it, or move it to "fail".';
    reader.ignore(new HclFault(at, '"sustained" delays alerts, and a warning sends none', fix));
  }
  const sample = reader.get(written, "sample", COUNT) ?? 0;
  const when = reader.required(written, "when");
  return when && { ...tierOf(reader, name, when, sample), sustainedMs };
}

function tierOf(reader: Reader, name: Tier["name"], { value }: Attribute, sample: number): Tier {
  const columns = reader.attempt(() => columnsIn(value));
  if (!(columns instanceof HclFault)) return { name, when: value, sample, columns };
  reader.warn(columns);
  return { name, when: value, sample, columns: [], problem: reader.document.problem(columns) };
}
