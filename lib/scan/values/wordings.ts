// One name in two wordings: "Acme" and "Acme Inc", "St Paul" and "Saint Paul", "Akron, OH" and
// "Akron, Ohio".

import { words } from "../names.ts";
import { wordsOf } from "./plain_form.ts";
import type { Variant } from "./slips.ts";
import type { Spelling } from "./tally.ts";

/** What a property's values are the names of. */
export type Named = "people" | "places" | "things";

const ABBREVIATIONS = new Map(Object.entries({
  saint: "st",
  street: "st",
  fort: "ft",
  mount: "mt",
  avenue: "ave",
  road: "rd",
  boulevard: "blvd",
  centre: "center",
  department: "dept",
  university: "univ",
  institute: "inst",
  association: "assn",
  international: "intl",
  national: "natl",
  government: "govt",
  administrator: "admin",
  company: "co",
  corporation: "corp",
  incorporated: "inc",
  limited: "ltd",
}));
const FILLERS = words("the and of");
/** Words after a name that only say what sort of thing has it. */
const SUFFIXES = words("inc llc llp ltd plc corp co gmbh ag license licence");
/** With one of these, the order of the words tells. */
const DIRECTIONS = words("to from vs v versus at for in on by over into");
/** "Air Eagle" and "Eagle Air" are two firms. */
const MIN_TO_REORDER = 3;
const MIDDLE_INITIAL = /(?<=\p{Ll} )\p{Lu}\.? (?=\p{Lu}\p{Ll}+$)/u;
const IN_BRACKETS = /^(.+?) ?\(([^()]+)\)$/;
/** Where more values than this share add a remark to another, that is how they are told apart. */
const MAX_WITH_REMARK = 0.2;
/** Each pair of the places that have one first part is compared. */
const MAX_NAMESAKES = 20;

/** The values that are a commoner one in other words. `values` come commonest first. */
export function wordingsAmong(values: Spelling[], named: Named): Variant[] {
  const byWording = Map.groupBy(values, ({ text }) => wordingOf(text));
  const pairs = byWording.values().flatMap(([usual, ...rest]) => rest.map((it) => [it, usual]));
  const firsts = byWording.values().map(([first]) => first).toArray();
  const byRemark = Map.groupBy(firsts, ({ text }) => IN_BRACKETS.exec(text)?.[2]);
  // What several places have in brackets, as "Guam (United States)" has, is no other name for them.
  const isQualifier = (text: string): boolean => (byRemark.get(text)?.length ?? 0) > 1;
  const longer = firsts.flatMap((value) => {
    const short = shortened(value.text, named).filter((it) => !isQualifier(it))
      .map((it) => byWording.get(wordingOf(it)));
    return short.filter((it) => it && it[0] !== value).slice(0, 1).map((it) => [value, it![0]]);
  });
  const all = [
    ...pairs,
    ...longer.length <= Math.max(1, MAX_WITH_REMARK * values.length) ? longer : [],
    ...named === "places" ? qualifiedTwice(firsts) : [],
  ];
  const variants = all.map((pair) => {
    const [rare, usual] = pair[0].count > pair[1].count ? pair.toReversed() : pair;
    return [rare.text, { ...rare, usual: usual.text }] as const;
  });
  return [...new Map(variants).values()];
}

// The same for texts that differ only in abbreviations, filler words, marks and word order.
function wordingOf(text: string): string {
  // Beside numbers, in codes and in formulas, each mark and the order tell.
  if (/[\d<>=]/.test(text) || !/\p{Ll}{2}|\p{Lu}{4}/u.test(text)) return text;
  const all = wordsOf(text).map((word) => ABBREVIATIONS.get(word) ?? word);
  if (all.length === 1 && !/^\p{L}+$/u.test(text)) return text;
  const telling = all.filter((word) => !FILLERS.has(word));
  const mayReorder = telling.length >= MIN_TO_REORDER && !all.some((it) => DIRECTIONS.has(it));
  return (mayReorder ? telling.sort() : telling).join(" ") || text;
}

// The text without each part that a writer may leave out.
function shortened(text: string, named: Named): string[] {
  const forms: string[] = [];
  const [, stem, last = ""] = /^(.+?),? (\p{L}+)\.?$/u.exec(text) ?? [];
  if (SUFFIXES.has(ABBREVIATIONS.get(last.toLowerCase()) ?? last.toLowerCase())) forms.push(stem);
  if (named === "people") forms.push(text.replace(MIDDLE_INITIAL, ""));
  const [, name, remark] = IN_BRACKETS.exec(text) ?? [];
  if (name && (named === "people" || isAcronymOf(remark, name))) forms.push(name);
  if (name && named === "places") forms.push(remark);
  return forms;
}

function isAcronymOf(letters: string, name: string): boolean {
  const initials = wordsOf(name).filter((word) => !FILLERS.has(word)).map((word) => word[0]);
  return initials.length > 1 && initials.join("") === letters.toLowerCase();
}

// "Portland, OR" is not "Portland, ME". But each part of "Akron, OH" is in "Akron, Ohio, USA".
function qualifiedTwice(places: Spelling[]): Spelling[][] {
  const partsOf = ({ text }: Spelling): string[] =>
    text.split(",").map((part) => wordsOf(part).join(" "));
  const isWithin = (short: Spelling, long: Spelling): boolean =>
    partsOf(short).slice(1).every((part) =>
      partsOf(long).slice(1).some((it) => it === part || abbreviates(part, it))
    );
  // Beside both Portlands, a bare "Portland" is neither.
  const isSame = (short: Spelling, long: Spelling, group: Spelling[]): boolean =>
    long.text.includes(",") && isWithin(short, long) &&
    group.every((it) => !isWithin(short, it) || isWithin(it, long) || isWithin(long, it));
  const namesakes = Map.groupBy(places, (it) => partsOf(it)[0]).values()
    .filter(({ length }) => length > 1 && length <= MAX_NAMESAKES);
  return namesakes.flatMap((group) =>
    group.flatMap((rare, index) => {
      const usual = group.slice(0, index).find((it) =>
        isSame(it, rare, group) || isSame(rare, it, group)
      );
      return usual ? [[rare, usual]] : [];
    })
  ).toArray();
}

function abbreviates(short: string, long: string): boolean {
  return /^[a-z]{2,3}$/.test(short) && new RegExp(`^${[...short].join(".*")}`).test(long);
}

/** The same for URLs that differ only in their scheme, `www`, a final slash or the case of the host. */
export function addressOf(url: string): string {
  return url.replace(/^(?:https?:\/\/)?(?:www\.)?([^/]*)/i, (_, host) => host.toLowerCase())
    .replace(/\/$/, "");
}
