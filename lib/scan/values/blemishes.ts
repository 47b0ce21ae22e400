// Text that is of the right sort, but is not written as nearly all other values are. A sample shows
// which blemishes are rare in a property, and the server counts those of which one was seen.

import type { Graph } from "../../graph/graph.ts";
import { mayBePlaceholder } from "../../values/placeholder.ts";
import { breachesOf, never, propertyText } from "../claim.ts";
import { namesContact, namesFreeText, namesTown } from "../names.ts";
import type { Observation } from "../observation.ts";
import type { Sample } from "../sample.ts";
import type { Subject } from "../subject.ts";
import { matcher, mayBeAbridged, trimmed } from "./formats.ts";
import type { Look } from "./look.ts";
import { ValueTally } from "./tally.ts";

/** A way of writing, which is a blemish where it is rare. */
interface Blemish {
  topic: string;
  /**
   * Matches all of such a text, in linear time. It has no backslash or apostrophe, so a check can
   * quote it as it is.
   */
  regex: string;
  complaint: string;
}

/** A blemish is on at most this share of the values, of which there are at least this many. */
const RARE = 0.04;
const MIN_VALUES = 25;
const NEARLY_ALL = 1 - RARE;
/** Shorter codes, such as those of airports, come in several lengths. */
const MIN_FIXED_LENGTH = 6;

const isDomain = matcher(String.raw`[A-Za-z\d-]+(\.[A-Za-z\d-]+)*\.[A-Za-z]{2,}`);
/** The names of files look like domains too, so this share must have a common ending. */
const COMMON_DOMAIN = /\.(com|org|net|edu|gov)$/;
const MIN_COMMON = 0.1;

const OF_PHRASES: Blemish[] = [
  {
    topic: "no-loose-end",
    regex: ".*[,;|] *",
    complaint: "end in a separator, as if a part were missing",
  },
  {
    topic: "is-closed",
    // A lone bracket is right in "1)" and ":-)", and a lone quote after a number of inches.
    regex: '.*[(][^()]*|[^(]*[^(0-9:;-][)].*|[^"]*[^"0-9]"[^"]*|[^"]+""',
    complaint: "have a bracket or quote without its partner",
  },
];
const OF_TOWNS: Blemish = {
  topic: "is-town-alone",
  regex: ".*(?:[0-9]{3}|,).*|.{5,} [A-Z]{2} *",
  complaint: "hold a postal code or region as well, unlike nearly all others",
};
const OF_DOMAINS: Blemish[] = [
  { topic: "has-no-path", regex: ".*/.*", complaint: "hold more than a domain name" },
  { topic: "is-lower-case", regex: "[^/A-Z]*[A-Z][^/]*", complaint: "hold a domain with capitals" },
];
const OF_TOKENS: Blemish = {
  topic: "has-no-query",
  regex: "(?!.* ).+[?&][a-z_]+=.*",
  complaint: "hold a link's parameters, unlike nearly all others",
};

/** The rare blemishes of a property's text. */
export async function observeBlemishes(
  graph: Graph,
  subject: Subject,
  sample: Sample,
): Promise<Observation[]> {
  const { property, tally } = subject;
  if (!tally || !["words", "free", "code"].includes(tally.look.kind)) return [];
  if (namesFreeText(property.name)) return [];
  const sampled = sample.columns.get(property)!.filter((it) => typeof it === "string")
    .filter((text) => !mayBePlaceholder(trimmed(text)) && !mayBeAbridged(text));
  if (sampled.length < MIN_VALUES) return [];
  const texts = [...new Set(sampled.map(trimmed))];
  // Where each value was counted, the tally has those that the sample missed.
  const known = [...new Set(sampled), ...tally.vocabulary.flat().map(({ text }) => text)];
  const isRareAndSeen = ({ regex }: Blemish): boolean => {
    const isBlemished = matcher(regex);
    return sampled.filter(isBlemished).length <= Math.max(1, RARE * sampled.length) &&
      known.some((text) => isBlemished(text) && !isFoundOtherwise(text, tally.look));
  };
  const seen = blemishesFor(property.name, tally.look, texts).filter(isRareAndSeen);
  return (await Promise.all(seen.map((it) => count(graph, subject, it)))).flat();
}

// Those that a property can have, to judge by its distinct texts.
function blemishesFor(name: string, look: Look, texts: string[]): Blemish[] {
  const nearlyAll = (test: (text: string) => boolean): boolean =>
    texts.length >= MIN_VALUES && texts.filter(test).length >= NEARLY_ALL * texts.length;
  if (namesTown(name)) return [OF_TOWNS];
  if (!nearlyAll((text) => !text.includes(" "))) return OF_PHRASES;
  const common = texts.filter((text) => COMMON_DOMAIN.test(text));
  if (nearlyAll(isDomain) && common.length >= MIN_COMMON * texts.length) return OF_DOMAINS;
  const sign = ["@", "#"].find((it) => nearlyAll((text) => text.startsWith(it)));
  if (sign) {
    const complaint = `lack the "${sign}" that nearly all others start with`;
    return [{ topic: "has-its-sign", regex: ` *[^${sign} ].*`, complaint }];
  }
  const { length } = texts.toSorted((a, b) => a.length - b.length)[texts.length >> 1];
  // Numbers that count up gain a digit, and each country has its own postal codes.
  const mayVary = namesContact(name) || nearlyAll((text) => /^\D*\d+$/.test(text));
  if (length < MIN_FIXED_LENGTH || mayVary || look.kind === "words") return [OF_TOKENS];
  if (!nearlyAll((text) => text.length === length)) return [OF_TOKENS];
  return [{
    topic: "has-its-length",
    regex: `[^ ]{1,${length - 1}}|[^ ]{${length + 1},}`,
    complaint: `are not ${length} characters long, as nearly all others are`,
  }];
}

// Text that is odd or garbled is reported as such.
function isFoundOtherwise(text: string, look: Look): boolean {
  const tally = new ValueTally(look);
  tally.add(trimmed(text), 1, 0n);
  return tally.hasUnsound || tally.placeholders.count > 0;
}

async function count(
  graph: Graph,
  { population, property, tally }: Subject,
  { topic, regex, complaint }: Blemish,
): Promise<Observation[]> {
  const value = propertyText(population, property.name);
  const placeholders = [...tally!.placeholderCounts.keys()]
    .filter((it) => typeof it === "string").filter(matcher(regex)).sort();
  const except = placeholders.length > 0
    ? ` AND NOT ${value} IN ${JSON.stringify(placeholders)}`
    : "";
  const claim = never(`${value} =~ '(?s)${regex}'${except}`);
  const { offenders, assertion } = await breachesOf(graph, population, claim, [property.name]);
  if (offenders.count === 0 || offenders.count > Math.max(1, RARE * property.count)) return [];
  return [{
    population,
    property: property.name,
    topic: `${property.name}-${topic}`,
    assertion,
    basis: {
      kind: "odd_form",
      offenders,
      population: property.count,
      checked: population.count,
      complaint,
    },
  }];
}
