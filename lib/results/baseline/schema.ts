import * as z from "zod";
import { type Baseline, BASELINE_VERSION, SKETCH_SIZE, TRAITS } from "./baseline.ts";

/** A count of members. */
export const size: z.ZodNumber = z.int().min(0);

/** When a baseline was taken. */
export const time: z.ZodType<string> = z.iso.datetime({ offset: true });

/** A constraint or index. */
export const definition = z.lazy(() =>
  z.object({
    name: z.string(),
    type: z.string(),
    labels_or_types: z.array(z.string()),
    properties: z.array(z.string()),
  })
);

const label = z.string().nullable();
const quantiles = z.object({ p50: size, p95: size, max: size }).optional();
const populations = z.lazy(() =>
  z.array(
    z.object({
      name: z.string(),
      count: size,
      properties: z.array(
        z.object({ name: z.string(), count: size, types: z.record(z.string(), size) }),
      ),
    }).refine(
      ({ count, properties }) => properties.every((it) => it.count <= count),
      "a property has more members than its owner",
    ),
  )
);

const spread = z.array(z.number()).min(1);
const summary = z.lazy(() =>
  z.object({
    size,
    properties: z.array(z.object({
      name: z.string(),
      count: size.min(1),
      common: z.array(z.tuple([z.string().nullable(), size])),
      traits: z.partialRecord(z.enum(TRAITS), size),
      numbers: spread.optional(),
      times: spread.optional(),
      lengths: spread.optional(),
      longest: size.optional(),
      lists: z.literal(true).optional(),
      serial: z.literal(true).optional(),
      identifying: z.literal(true).optional(),
      sketch: z.array(z.int()).length(SKETCH_SIZE).optional(),
      different: size.optional(),
    })),
    copies: size.optional(),
  })
);
const sample = z.lazy(() =>
  z.object({
    kind: z.enum(["node", "rel"]),
    name: z.string(),
    overlaps: z.array(z.string()),
    whole: summary,
    newest: summary.optional(),
  })
);
const links = z.lazy(() =>
  z.object({
    label: z.string(),
    type: z.string(),
    direction: z.enum(["out", "in"]),
    nodes: size,
    linked: size,
    spread,
  })
);

/** The versions that we have written. */
export const OWN_VERSIONS = ["2.0", BASELINE_VERSION];

/** A baseline of one of our own versions. */
export const baselineSchema: z.ZodType<Baseline> = z.lazy(() =>
  z.object({
    schema_version: z.enum(OWN_VERSIONS),
    generated_at: time,
    graphcheck_version: z.string(),
    database: z.object({ host: z.string(), port: size.nullable(), database: z.string() }),
    nodes: size,
    relationships: size,
    labels: populations,
    relationship_types: populations,
    patterns: z.array(z.object({ from: label, type: z.string(), to: label, count: size })),
    degrees: z.array(
      z.object({ label, type: label, out: quantiles, in: quantiles, both: quantiles }),
    ),
    constraints: z.array(definition),
    indexes: z.array(definition),
    links: z.array(links).optional(),
    samples: z.array(sample).optional(),
    filtered: z.record(z.string(), z.number()).optional(),
  }).transform((file) => ({ ...file, rounded: false, partialReason: null }))
);
