// What is wrong with the names of labels, types and properties, and the nodes that have no label.

import { cypher, raw } from "../graph/cypher.ts";
import type { Sized } from "../graph/measure/sizes.ts";
import { matchAll, member, nodes } from "../graph/population.ts";
import type { PopulationProfile, Profile } from "../graph/profile/profile.ts";
import { quote } from "../values/text.ts";
import type { LabelTree } from "./labels.ts";
import { squeezed } from "./names.ts";
import { type Defect, type Observation, ruleOn } from "./observation.ts";

/** What is wrong with a name. `complaint` follows "named". */
export type NameFault = Pick<Defect, "kind" | "complaint">;

/** The topic of a label or type that should have no member. */
export const UNUSED = "has-no-members";

// A space at either end, or anywhere a character that takes no room or only looks like a space.
// Persian and emoji need their joiners.
const INVISIBLE = /^\s|\s$|(?![ \u200c\u200d])[\p{Cc}\p{Cf}\p{Z}]/u;

/** Things whose names differ only in case or separators. The best spelling comes first. */
export function bySpelling<T extends Sized>(all: T[]): Map<string, T[]> {
  const isFlawed = ({ name }: T): number => Number(INVISIBLE.test(name));
  const ranked = all.toSorted((a, b) => isFlawed(a) - isFlawed(b) || b.count - a.count);
  return Map.groupBy(ranked, ({ name }) => squeezed(name));
}

/** What is wrong with a name, of which `usual` is the best spelling. */
export function faultOfName(name: string, usual: string): NameFault | undefined {
  const invisible = INVISIBLE.exec(name);
  if (invisible) {
    const code = invisible[0].codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0");
    const what = invisible[0] === " " ? "a space" : `the invisible U+${code}`;
    const place = invisible.index === 0 ? "at the start" : "in it";
    const where = invisible.index > 0 && invisible.index === name.length - 1 ? "at the end" : place;
    return { kind: "invisible_name", complaint: `with ${what} ${where}` };
  }
  if (name === usual) return undefined;
  return { kind: "name_variants", complaint: `like the commoner ${quote(usual)}` };
}

/** The labels, or the types, whose names are flawed or are those of larger ones misspelt. */
export function observePopulationNames(populations: PopulationProfile[]): Observation[] {
  return [...bySpelling(populations).values()].flatMap((spellings) =>
    spellings.flatMap((population): Observation[] => {
      const fault = faultOfName(population.name, spellings[0].name);
      if (!fault) return [];
      const { count } = population;
      const query = cypher`${matchAll(population)} WITH ${member(population)}, null AS value`;
      return [{
        population,
        topic: UNUSED,
        // Unlike a count of 0, this names its offenders, so that they can be waived.
        assertion: { ...ruleOn(population, "assert", { condition: "false" }), allow_empty: true },
        basis: {
          kind: fault.kind,
          offenders: { population, count, query },
          population: count,
          complaint: `are named ${fault.complaint}`,
        },
      }];
    })
  );
}

/** The nodes that have no label. */
export function observeUnlabelled(profile: Profile, labels: LabelTree): Observation[] {
  const count = labels.sets.find((set) => set.labels.length === 0)?.count;
  if (!count) return [];
  const population = nodes();
  const match = "MATCH (n) WHERE size(labels(n)) = 0";
  return [{
    population,
    topic: "labelled",
    assertion: {
      question: "Does every node have a label?",
      query: `${match} RETURN elementId(n) AS node`,
      expect: { empty: true },
    },
    basis: {
      kind: "unlabelled",
      offenders: { population, count, query: raw(`${match} WITH n, null AS value`) },
      population: Math.max(count, profile.nodes),
      complaint: "have no label",
    },
  }];
}
