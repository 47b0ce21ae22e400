// Draws what a graph is to be like. statements.ts then writes the Cypher that loads it, and suite.ts
// the checks.
import { Random } from "../detect/random.ts";
import { PROPERTY_KINDS, type PropertyKind } from "./properties.ts";

/** The fewest and the most nodes of a graph, at a scale of 1. */
const SIZES = [100_000, 400_000] as const;

/** A property of every node with a label, apart from the dirt. */
export interface PropertyDesign {
  name: string;
  kind: PropertyKind;
  /** One node in this many lacks it. */
  missingEvery?: number;
  /** One node in this many has a bad value. */
  badEvery?: number;
}

/** A label and its nodes, which are numbered from 0 in their `seq`. */
export interface LabelDesign {
  name: string;
  count: number;
  properties: PropertyDesign[];
  /** Whether a constraint keeps `key` unique. */
  isConstrained: boolean;
  /** The length of each node's `embedding`, if they have one. */
  dimensions?: number;
  /** A label that its nodes share with those of others. */
  family?: string;
  /** Two more labels, of which each node should have one. */
  variants?: [string, string];
}

/** How a stray differs: it points backwards, or ends at another label or at a node with none. */
export type StrayKind = "reversed" | "mislabelled" | "unlabelled";

/** A type and its relationships. */
export interface TypeDesign {
  name: string;
  from: LabelDesign;
  to: LabelDesign;
  /** Each start has from 1 to this many. */
  most: number;
  /** At 1, the ends are spread evenly. The higher it is, the more go to a few hubs. */
  skew: number;
  /** One start in this many has none. */
  missingEvery?: number;
  strays: { kind: StrayKind; count: number }[];
}

/** All that is drawn for one graph. */
export interface GraphDesign {
  nodes: number;
  labels: LabelDesign[];
  types: TypeDesign[];
}

/** The design that a seed gives to the graph with this number. `scale` multiplies its size. */
export function drawDesign(seed: string, number: number, scale: number): GraphDesign {
  const random = new Random("design", seed, number);
  const nodes = Math.round(scale * logUniform(random, ...SIZES));
  const dirtiness = random.between(0.1, 0.7);
  const weights = Array.from({ length: random.integer(3, 7) }, () => logUniform(random, 1, 12));
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const labels = weights.map((weight, index) =>
    drawLabel(random, `L${index}`, Math.ceil(nodes * weight / total), dirtiness)
  );
  const types = Array.from(
    { length: random.integer(2, 5) },
    (_, index) => drawType(random, `T${index}`, labels, dirtiness),
  );
  return { nodes, labels, types };
}

function drawLabel(random: Random, name: string, count: number, dirtiness: number): LabelDesign {
  const properties = Array.from({ length: random.integer(2, 8) }, (_, index) => {
    const kind = random.pick(Object.keys(PROPERTY_KINDS) as PropertyKind[]);
    return {
      name: `${kind}${index}`,
      kind,
      missingEvery: drawPeriod(random, dirtiness),
      badEvery: drawPeriod(random, dirtiness),
    };
  });
  return {
    name,
    count,
    properties,
    isConstrained: random.chance(0.5),
    dimensions: random.chance(0.25) ? random.pick([32, 64, 128, 256]) : undefined,
    family: random.chance(0.3) ? "Family" : undefined,
    variants: random.chance(0.3) ? [`${name}a`, `${name}b`] : undefined,
  };
}

function drawType(
  random: Random,
  name: string,
  labels: LabelDesign[],
  dirtiness: number,
): TypeDesign {
  const [from, to] = random.shuffled(labels);
  const kinds: StrayKind[] = ["reversed", "mislabelled", "unlabelled"];
  return {
    name,
    from,
    to,
    most: random.pick([1, 1, 3, 6]),
    skew: random.pick([1, 2, 4]),
    missingEvery: drawPeriod(random, dirtiness),
    strays: kinds.filter(() => random.chance(dirtiness))
      .map((kind) => ({ kind, count: Math.floor(logUniform(random, 1, 200)) })),
  };
}

// Most dirt is rare, but some is on every third member.
function drawPeriod(random: Random, dirtiness: number): number | undefined {
  return random.chance(dirtiness) ? Math.round(logUniform(random, 3, 50_000)) : undefined;
}

function logUniform(random: Random, low: number, high: number): number {
  return Math.exp(random.between(Math.log(low), Math.log(high)));
}

/** The design in a few words: `5 labels, 3 types, 2 embedded, 14 strays`. */
export function formatDesign({ labels, types }: GraphDesign): string {
  const embedded = labels.filter(({ dimensions }) => dimensions).length;
  const strays = types.flatMap((type) => type.strays).reduce((sum, { count }) => sum + count, 0);
  return `${labels.length} labels, ${types.length} types, ${embedded} embedded, ${strays} strays`;
}
