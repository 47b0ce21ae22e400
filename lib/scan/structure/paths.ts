// Two ways from a node that nearly always end at the same one: a shop is IN an area, and so is the
// postcode that it HAS.

import { cypher, raw } from "../../graph/cypher.ts";
import type { Graph } from "../../graph/graph.ts";
import { firstMembers } from "../../graph/measure/members.ts";
import type { PopulationProfile } from "../../graph/profile/profile.ts";
import { breachesOf, nameText } from "../claim.ts";
import type { Observation } from "../observation.ts";
import { arrowText, type Step } from "./steps.ts";

/** A step, and two others that lead to the same label. */
interface Triangle {
  label: PopulationProfile;
  direct: Step;
  via: [Step, Step];
}

/** How many triangles are tried, those of the largest labels first, and on how many nodes. */
const MAX_TRIANGLES = 16;
const GLANCE = 1000;
const MIN_NODES = 20;
/** With fewer ends than this, two ways often meet by chance. */
const MIN_ENDS = 3;
/** The share of nodes whose ways may part, for it to be surely a defect, and to be one at all. */
const MAX_PARTING = { sure: 0.05, doubtful: 0.2 };

/** The nodes whose two ways lead to different nodes. */
export async function observePaths(
  graph: Graph,
  labels: PopulationProfile[],
  steps: Map<string, Step[]>,
): Promise<Observation[]> {
  const chosen = new Map<string, Triangle>();
  for (const triangle of trianglesOf(labels, steps)) {
    // One triangle shows from each of its corners, and under each label that its nodes have.
    chosen.getOrInsert(
      [triangle.direct, ...triangle.via].map(({ type }) => type).sort().join(),
      triangle,
    );
    if (chosen.size === MAX_TRIANGLES) break;
  }
  return (await Promise.all(chosen.values().map((it) => observeTriangle(graph, it)))).flat();
}

function* trianglesOf(
  labels: PopulationProfile[],
  steps: Map<string, Step[]>,
): Generator<Triangle> {
  for (const label of labels.toSorted((a, b) => b.count - a.count)) {
    const own = label.count < MIN_NODES ? [] : steps.get(label.name) ?? [];
    const byEnd = Map.groupBy(own, ({ to }) => to);
    for (const first of own) {
      for (const second of steps.get(first.to) ?? []) {
        const turnsBack = second.type === first.type && second.direction !== first.direction;
        for (const direct of turnsBack ? [] : byEnd.get(second.to) ?? []) {
          if (direct !== first) yield { label, direct, via: [first, second] };
        }
      }
    }
  }
}

async function observeTriangle(
  graph: Graph,
  { label, direct, via }: Triangle,
): Promise<Observation[]> {
  const far = `:${nameText(direct.to)}`;
  const directTo = (end: string): string => `(n)${arrowText(direct)}(${end})`;
  const viaTo = (end: string): string =>
    `(n)${arrowText(via[0])}(:${nameText(via[0].to)})${arrowText(via[1])}(${end})`;
  const glance = await graph.query(cypher`${firstMembers(label, GLANCE)}
MATCH ${raw(directTo(`a${far}`))}, ${raw(viaTo(`b${far}`))}
RETURN count(*), sum(toInteger(a = b)), count(DISTINCT a)`);
  const [pairs, meeting, ends] = glance[0].map(Number);
  const isHabit = pairs >= MIN_NODES && meeting >= (1 - MAX_PARTING.doubtful) * pairs;
  if (!isHabit || (ends < MIN_ENDS && label.count <= GLANCE)) return [];
  const claim = `EXISTS { ${directTo(`a${far}`)}, ${viaTo("a")} } ` +
    `OR NOT EXISTS { ${directTo(far)}, ${viaTo(far)} }`;
  const { offenders, assertion } = await breachesOf(graph, label, claim);
  const share = offenders.count / label.count;
  if (share === 0 || share > MAX_PARTING.doubtful) return [];
  const complaint = `reach one ${direct.to} by ${direct.type}, and another by ${via[0].type} and ${
    via[1].type
  }`;
  // A manager may rightly be in another department.
  const doubtful = share > MAX_PARTING.sure || via[0].to === label.name || ends < MIN_ENDS;
  return [{
    population: label,
    topic: `same-${direct.to}-both-ways`,
    assertion,
    basis: { kind: "disagreement", offenders, population: label.count, complaint, doubtful },
  }];
}
