import { isDeepStrictEqual } from "node:util";
import { median } from "../../measure.ts";
import type { Random } from "../random.ts";
import { isTime, type Member, type Properties, type Stored } from "../snapshot.ts";
import { type Fault, isEnough, reached, replaced, type Target } from "./target.ts";

/** A property with more distinct values is no category. */
const MAX_CATEGORIES = 20;

/** Text is cut only where its median length is at least this. */
const MIN_TEXT_LENGTH = 6;

/** Cents and thousands, feet and metres, pounds and kilograms, minutes and seconds. */
const UNIT_FACTORS = [100, 0.01, 1000, 3.281, 0.3048, 2.205, 60];

/** One property of a target, with the values that its members have. */
interface Column {
  name: string;
  values: Stored[];
  /** The other properties that may be damaged. */
  others: string[];
  /** The members that have the property. */
  holders: Member[];
  random: Random;
}

/** What a fault does to one member that has the column, and the words for it. */
interface Damage {
  words: string;
  apply(properties: Properties): Record<string, Stored | undefined>;
}

/** The faults that damage the values of one property. */
export const COLUMN_FAULTS: Record<string, Fault> = {
  "flipped-category": onColumn(flipCategory),
  "default-values": onColumn(fallToDefault),
  "swapped-columns": onColumn(swapColumns),
  "changed-unit": onColumn(changeUnit),
  "changed-century": onColumn(changeCentury),
  "cut-text": onColumn(cutText),
  "renamed-property": onColumn(rename),
  "thinning-property": onColumn(thin),
};

/** A fault that damages one random property of its target. */
function onColumn(damageOf: (column: Column) => Damage | undefined): Fault {
  return (target) => {
    const column = columnOf(target);
    const damage = column && damageOf(column);
    if (!damage) return;
    const damaged = new Map<Member, Member>();
    for (const member of reached(column.holders, target)) {
      const entries = Object.entries({ ...member.properties, ...damage.apply(member.properties) });
      const properties = Object.fromEntries(entries.filter(([, value]) => value !== undefined));
      if (isDeepStrictEqual(properties, member.properties)) continue;
      damaged.set(member, { ...member, properties: properties as Properties });
    }
    if (!isEnough(damaged.size, column.holders.length)) return;
    return {
      snapshot: replaced(target.snapshot, damaged),
      description: `${target.name}.${column.name} ${damage.words}, ` +
        `in ${damaged.size} of ${column.holders.length}`,
    };
  };
}

function columnOf({ snapshot, members, random }: Target): Column | undefined {
  const names = new Set(members.flatMap(({ properties }) => Object.keys(properties)));
  // The database itself would refuse most damage to a property under a constraint.
  const labels = new Set(members.flatMap((member) => "labels" in member ? member.labels : []));
  for (const { label, unique } of snapshot.constraints) {
    if (labels.has(label)) names.delete(unique);
  }
  if (names.size === 0) return;
  const name = random.pick([...names]);
  const holders = members.filter(({ properties }) => name in properties);
  const values = holders.map(({ properties }) => properties[name]);
  return { name, values, holders, others: [...names].filter((it) => it !== name), random };
}

function flipCategory({ name, values, random }: Column): Damage | undefined {
  const categories = [...new Set(values)];
  const isWord = (value: Stored): boolean => ["string", "boolean"].includes(typeof value);
  const repeats = categories.length <= Math.min(MAX_CATEGORIES, values.length / 2);
  if (!repeats || categories.length < 2 || !categories.every(isWord)) return;
  const from = random.pick(values);
  const to = random.pick(categories.filter((it) => it !== from));
  return eachValue(name, `turns from "${from}" to "${to}"`, (value) => value === from ? to : value);
}

function fallToDefault({ name, random }: Column): Damage {
  const text = random.pick(["", "unknown", "0"]);
  const defaults: Record<string, Stored> = { string: text, number: 0, bigint: 0n, boolean: false };
  return eachValue(name, "falls to a default", (value) => {
    if (isTime(value)) return { ...value, ms: 0 };
    return Array.isArray(value) ? [] : defaults[typeof value];
  });
}

/** Only columns of one type are swapped, since any check of types catches the rest. */
function swapColumns({ name, holders, others, random }: Column): Damage | undefined {
  const { properties: model } = random.pick(holders);
  const typeOf = (value: Stored | undefined): string => isTime(value) ? value.type : typeof value;
  const alike = others.filter((other) => typeOf(model[other]) === typeOf(model[name]));
  if (alike.length === 0) return;
  const other = random.pick(alike);
  return {
    words: `is swapped with ${other}`,
    apply: (properties) => ({ [name]: properties[other], [other]: properties[name] }),
  };
}

function changeUnit({ name, random }: Column): Damage | undefined {
  const isIdentifier = /(^|_)id$|Id$|ID$/.test(name);
  if (isIdentifier) return;
  const factor = random.pick(UNIT_FACTORS);
  return eachValue(name, `is multiplied by ${factor}`, (value) => {
    if (typeof value === "bigint") {
      return BigInt.asIntN(64, BigInt(Math.round(Number(value) * factor)));
    }
    return typeof value === "number" ? value * factor : value;
  });
}

function changeCentury({ name, random }: Column): Damage {
  const years = random.pick([-100, 100]);
  return eachValue(name, `moves by ${years} years`, (value) => {
    if (!isTime(value)) return value;
    const time = new Date(value.ms);
    return { ...value, ms: time.setUTCFullYear(time.getUTCFullYear() + years) };
  });
}

function cutText({ name, values, random }: Column): Damage | undefined {
  const lengths = values.map((value) => typeof value === "string" ? value.length : 0);
  const usual = median(lengths);
  if (usual < MIN_TEXT_LENGTH) return;
  const limit = Math.round(usual * random.between(0.4, 0.8));
  const cut = (value: Stored): Stored =>
    typeof value === "string" ? [...value].slice(0, limit).join("") : value;
  return eachValue(name, `is cut to ${limit} characters`, cut);
}

function rename({ name, random }: Column): Damage {
  const renamed = random.pick([`${name}_1`, `_${name}`, `${name}Value`]);
  return {
    words: `is renamed to ${renamed}`,
    apply: (properties) => ({ [name]: undefined, [renamed]: properties[name] }),
  };
}

function thin({ name }: Column): Damage {
  return eachValue(name, "goes missing", () => undefined);
}

function eachValue(
  name: string,
  words: string,
  change: (value: Stored) => Stored | undefined,
): Damage {
  return { words, apply: (properties) => ({ [name]: change(properties[name]) }) };
}
