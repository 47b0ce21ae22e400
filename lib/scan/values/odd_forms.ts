// Text that is of the right sort, but is not written as nearly all other values are. A sample shows
// which blemishes are rare in a property, and the server counts those of which one was seen.

import type { Graph } from "../../graph/graph.ts";
import { mayBePlaceholder } from "../../values/placeholder.ts";
import { breachesOf, never, propertyText } from "../claim.ts";
import { namesFreeText, whatIsNamed } from "../names.ts";
import type { Observation } from "../observation.ts";
import type { Sample } from "../sample.ts";
import type { Subject } from "../subject.ts";
import { type Blemish, blemishesFor, MIN_VALUES, RARE } from "./blemishes.ts";
import { matcher, mayBeAbridged, trimmed } from "./formats.ts";
import type { Look } from "./look.ts";
import { ValueTally } from "./tally.ts";

/** The rare blemishes of a property's text. */
export async function observeOddForms(
  graph: Graph,
  subject: Subject,
  sample: Sample,
): Promise<Observation[]> {
  const { population, property, tally } = subject;
  if (!tally || namesFreeText(property.name)) return [];
  const sampled = sample.columns.get(property)!.filter((it) => typeof it === "string")
    .filter((text) => !mayBePlaceholder(trimmed(text)) && !mayBeAbridged(text));
  if (sampled.length < MIN_VALUES) return [];
  // Where each value was counted, the tally has those that the sample missed.
  const known = [...new Set(sampled), ...tally.vocabulary.flat().map(({ text }) => text)];
  const isRareAndSeen = (blemish: Blemish): boolean => {
    const isBlemished = matcher(blemish.regex);
    return isRare(blemish, sampled.filter(isBlemished).length, sampled.length) &&
      known.some((text) => isBlemished(text) && !isFoundOtherwise(text, tally.look));
  };
  const name = whatIsNamed(property.name, population.name);
  const possible = blemishesFor({ name, look: tally.look, texts: sampled.map(trimmed) });
  const found = possible.filter(isRareAndSeen).map((it) => count(graph, subject, it));
  return (await Promise.all(found)).flat();
}

function isRare({ maxShare = RARE }: Blemish, count: number, total: number): boolean {
  return count <= Math.max(1, maxShare * total);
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
  blemish: Blemish,
): Promise<Observation[]> {
  const { topic, regex, complaint } = blemish;
  const value = propertyText(population, property.name);
  const placeholders = [...tally!.placeholderCounts.keys()]
    .filter((it) => typeof it === "string").filter(matcher(regex)).sort();
  const except = placeholders.length > 0
    ? ` AND NOT ${value} IN ${JSON.stringify(placeholders)}`
    : "";
  const claim = never(`${value} =~ '(?s)${regex}'${except}`);
  const { offenders, assertion } = await breachesOf(graph, population, claim, [property.name]);
  if (offenders.count === 0 || !isRare(blemish, offenders.count, property.count)) return [];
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
