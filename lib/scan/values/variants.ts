// One value in several spellings, of which a query finds only one.

import {
  namesAddressPart,
  namesFreeText,
  namesId,
  namesPartOfName,
  namesPlainWords,
  namesTitle,
  namesUniqueId,
} from "../names.ts";
import { type Defect, type Observation, ruleOn } from "../observation.ts";
import { offendersAmong, type Subject } from "../subject.ts";
import { isUrlOrEmail } from "./formats.ts";
import { plainFormOf } from "./plain_form.ts";
import { slipsAmong } from "./slips.ts";
import { Hits, type Spelling } from "./tally.ts";

/** Among at most this many categories, a plural is another spelling of its singular. */
const MAX_CATEGORIES = 50;
/** Names tell nodes apart if this share of them is used once. The rest are namesakes, or twins. */
const MIN_USED_ONCE = 0.95;

/** The values of a property that differ from another only in case, or else only in spelling. */
export function observeVariants(subject: Subject): Observation[] {
  const { population, property: { name }, tally } = subject;
  if (!tally || namesFreeText(name) || namesAddressPart(name)) return [];
  const { vocabulary } = tally;
  const usual = vocabulary.map(([first]) => first);
  const single = usual.filter(({ count }) => count === 1).length;
  const repeat = single * 2 <= usual.length;
  // Where a name is all that tells nodes apart, a second spelling is a second node.
  const areKeys = single >= MIN_USED_ONCE * usual.length &&
    !population.properties.some((it) => namesUniqueId(it.name));
  // Two songs may rightly be "Let It Be" and "Let it be". A category has one spelling.
  const areOwnNames = namesTitle(name) && !areKeys && single * 2 > subject.property.count;
  const inCase = vocabulary.flatMap(([first, ...rest]) =>
    first.count > 1 || (areKeys && namesTitle(name)) ? rest : []
  );
  const areCategories = usual.length <= MAX_CATEGORIES && repeat;
  // In an identifier every mark tells: "north-end.org" and "northend.org" are two domains.
  const areIdentifiers = namesId(name) ||
    usual.filter(({ text }) => isUrlOrEmail(text)).length * 2 > usual.length;
  const alike = Map.groupBy(usual, ({ text }) => plainFormOf(text, areCategories));
  const inSpelling = alike.values().flatMap((spellings) => spellings.slice(1)).toArray();
  const slips = slipsAmong(alike.values().map(([first]) => first).toArray());
  // Where nearly each member has a value of its own, "George Town" and "Georgetown" are two towns.
  const areOwnValues = !namesTitle(name) && single >= MIN_USED_ONCE * subject.property.count;
  return [
    ...forbidding(subject, inCase, "one-case", {
      kind: "case_variants",
      complaint: "hold text that differs only in case from another value",
      doubtful: namesPartOfName(name) || areOwnNames,
    }),
    ...forbidding(subject, inSpelling, "one-spelling", {
      kind: "spelling_variants",
      complaint: "hold another value's text, but for its spaces, marks or plural",
      doubtful: namesPartOfName(name) || areOwnValues ||
        ((areOwnNames || areIdentifiers) && !areCategories),
    }),
    ...forbidding(subject, slips, "no-slips", {
      kind: "spelling_variants",
      complaint: "hold a rare text that is one letter off a common one",
      doubtful: namesPartOfName(name) || namesPlainWords(name) || areIdentifiers,
      // The rare spelling may be the right one, or the name of a second person, so nothing forbids it.
    }).map((it) => ({ ...it, assertion: undefined })),
  ];
}

function forbidding(
  subject: Subject,
  variants: Spelling[],
  topic: string,
  fault: Pick<Defect, "kind" | "complaint" | "doubtful">,
): Observation[] {
  if (variants.length === 0) return [];
  const { population, property: { name: property, count: examined } } = subject;
  const hits = new Hits();
  for (const { text, count, id } of variants) hits.add(text, count, id);
  const values = variants.map(({ text }) => text);
  const offenders = offendersAmong(subject, hits.count, hits.examples.values());
  return [{
    population,
    property,
    topic,
    assertion: ruleOn(population, "value_not_in_set", { property, values }),
    basis: { ...fault, offenders, population: examined },
  }];
}
