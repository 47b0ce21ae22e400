import { nameWords, personalNameId } from "../evidence/personal.ts";
import { showsOnAnyMember } from "../evidence/show.ts";

// What a property's name says of its values. These are words of any schema, never of one data set.

/** The words of a list that has spaces between them. */
export function words(list: string): Set<string> {
  return new Set(list.split(/\s+/));
}

const UNIQUE_IDS = words("id uuid guid uid sku isbn");
const IDS = words(`key code number no nr num ref reference slug email username serial barcode ean
  upc gtin issn doi vin identifier`);
const POSTAL_CODES = words("zip zipcode postal postalcode postcode plz cep pincode");
const PHONES = words("phone telephone tel mobile fax msisdn");
const HANDLES = words("handle username login slug twitter github instagram hostname");
const CODED_CATEGORIES = words("country state province language lang currency nationality");
// Digits whose leading zeros matter.
const DIGIT_CODE =
  /(^|_)((zip|post|postal)_?code|zip|plz|(tele)?phone(_?(number|no))?|fax|isbn|issn|ean|upc|gtin)_?\d*$/;
const PART_OF_NAME =
  /(first|given|fore|middle|second|last|family|sur|nick)name|name(first|last)|^(first|middle|last)$/;
const CODES = words(`version extension ext account iban ssn pin card cvv hash checksum token
  password passport plate licence license housenumber regno`);
const MEASURES = words(`amount price cost total salary wage balance fee revenue count quantity qty
  population weight height distance score`);
const TITLES = words("name title label headline alias nickname");
const FREE_TEXT = words(`value text body content comment description note notes message summary
  answer query address street file filename filepath path`);
const REMARKS = words("comment comments description note notes remark remarks summary");
const OPEN_ENDED = words(
  `name firstname lastname surname title author population user username by person
  manager assignee contact city country town brand company tag month year date version
  login handle creator editor reviewer approver operator observer employee customer
  week quarter period batch release`,
);

const PLAIN_WORDS = words(`city town country region province county continent nationality status
  gender sex language currency color colour firstname lastname surname`);
const ADDRESS_PARTS = words(
  "address street suite unit apartment apt flat room floor house building",
);
const OPTIONAL = words(
  `description comment comments note notes remark remarks summary bio alias aliases
  nickname fax website homepage wikipedia image thumbnail photo logo poster tagline keywords tags`,
);
const PAST = words(
  `created creation updated modified edited deleted born birth birthdate birthday dob
  died death joined registered founded placed ordered paid seen fetched loaded imported timestamp`,
);
const PEOPLE = words(`person people user customer client employee member contact author actor artist
  player patient student speaker maintainer owner driver athlete account subscriber teacher doctor director manager`);
const TOWNS = words("city town municipality village");
const PLACES = words("place location region country state province county district");
const COORDINATES = new Map([
  ...[...words("lat latitude")].map((word) => [word, "latitude"] as const),
  ...[...words("lon lng long longitude")].map((word) => [word, "longitude"] as const),
]);

/** The last word of a name. A number says nothing: `phone2` and `phone_2` end in "phone". */
export function lastWord(name: string): string {
  const last = nameWords(name).findLast((word) => !/^\d+$/.test(word)) ?? "";
  return last.replace(/\d+$/, "");
}

function endsIn(name: string, set: Set<string>): boolean {
  return set.has(lastWord(name));
}

/** Whether a name has one of some words. */
export function mentions(name: string, set: Set<string>): boolean {
  return nameWords(name).some((word) => set.has(word));
}

/** Whether values under this name are always expected to be unique, as under `id` or `sku`. */
export function namesUniqueId(name: string): boolean {
  return endsIn(name, UNIQUE_IDS);
}

/** Whether values under this name may identify something. */
export function namesId(name: string): boolean {
  return namesUniqueId(name) || (endsIn(name, IDS) && !namesContact(name));
}

/** Whether they are postal codes or phone numbers, whose format differs between countries. */
export function namesContact(name: string): boolean {
  return namesPhone(name) || mentions(name, POSTAL_CODES) || /post.?code/i.test(name);
}

/** Whether they are phone numbers. */
export function namesPhone(name: string): boolean {
  return mentions(name, PHONES);
}

/** Whether they are the one word by which an account or a machine is known. */
export function namesHandle(name: string): boolean {
  return endsIn(name, HANDLES);
}

/** Whether they are things that have both a name and a standard code, as countries do. */
export function namesCodedCategory(name: string): boolean {
  return endsIn(name, CODED_CATEGORIES);
}

/** What a property gives the name of: `City` for `City.name`, and `town` for `town_name`. */
export function whatIsNamed(property: string, owner: string): string {
  if (/^(full_?|display_?)?(name|label)$/i.test(property)) return owner;
  return property.replace(/(?<=[a-z])(_name|Name)$/, "");
}

/** Whether digits under this name are a code, and no quantity. */
export function namesCode(name: string): boolean {
  return namesId(name) || namesContact(name) || endsIn(name, CODES);
}

/** Whether they are a code that is written in digits, as a postal code or an ISBN is. */
export function namesDigitCode(name: string): boolean {
  return DIGIT_CODE.test(nameWords(name).join("_"));
}

/** Whether they are a part of a person's name, which each person spells as they like. */
export function namesPartOfName(name: string): boolean {
  return PART_OF_NAME.test(squeezed(name));
}

/** Whether they are a quantity. */
export function namesMeasure(name: string): boolean {
  return mentions(name, MEASURES);
}

/** Whether they are names or titles, of which "1984" is one. */
export function namesTitle(name: string): boolean {
  return endsIn(name, TITLES);
}

/** Whether they may be any text at all. */
export function namesFreeText(name: string): boolean {
  return endsIn(name, FREE_TEXT);
}

/** Whether they are what someone had to say about a member. */
export function namesRemark(name: string): boolean {
  return endsIn(name, REMARKS);
}

/** Whether they may name people, or new ones are to be expected, however few there are today. */
export function namesOpenSet(name: string): boolean {
  return namesFreeText(name) || namesUniqueId(name) || endsIn(name, OPEN_ENDED);
}

/** Whether they are words that have no digits, as the names of countries and people are. */
export function namesPlainWords(name: string): boolean {
  const stem = lastWord(name) === "name" ? nameWords(name).at(-2) ?? "" : lastWord(name);
  return PLAIN_WORDS.has(stem) || PLAIN_WORDS.has(squeezed(name));
}

/** Whether they are part of an address, where "12", "12B" and "Rear" are all at home. */
export function namesAddressPart(name: string): boolean {
  return mentions(name, ADDRESS_PARTS);
}

/** Whether a member is whole without a value under this name. */
export function namesOptional(name: string): boolean {
  return mentions(name, OPTIONAL);
}

/** Whether they are times of what has happened. */
export function namesPast(name: string): boolean {
  return mentions(name, PAST);
}

/** Whether a label stands for people, many of whom share their name with another. */
export function namesPeople(name: string): boolean {
  return endsIn(name, PEOPLE);
}

/** Whether they may be masked and are no personal data. `owners` are the member's labels, or its type. */
export function namesSecret(name: string, owners: string[]): boolean {
  return !showsOnAnyMember("", name, owners) && !personalNameId(name) && !namesContact(name);
}

/** Whether they are the names of towns. */
export function namesTown(name: string): boolean {
  return endsIn(name, TOWNS);
}

/** Whether they are the names of places. */
export function namesPlace(name: string): boolean {
  return namesTown(name) || endsIn(name, PLACES);
}

/** The coordinate that a name stands for, as `pickup_lat` and `latitude_deg` do. */
export function coordinateOf(name: string): "latitude" | "longitude" | undefined {
  const word = nameWords(name).findLast((word) => !/^(deg|degrees|dd|\d+)$/.test(word)) ?? "";
  return COORDINATES.get(word);
}

/** What the names of a latitude and of its longitude have in common. */
export function withoutCoordinate(name: string): string {
  return nameWords(name).filter((word) => !COORDINATES.has(word)).join();
}

/** A name without its case and separators: `orderID` and `order_id` give the same. */
export function squeezed(name: string): string {
  return name.toLowerCase().replace(/[\s_\p{Cc}\p{Cf}-]/gu, "");
}
