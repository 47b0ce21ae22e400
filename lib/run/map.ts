// The map in a run's report. Laying it out would add a thirtieth to the time of a small run, so the
// last diagram is kept, and used again while the graph has the same shape and verdicts.
import { join } from "node:path";
import type { Outline } from "../graph/profile/outline.ts";
import { type Diagram, layoutDigest } from "../report/map/diagram.ts";
import { drawn, type GraphMap, mapOfRun } from "../report/map/model.ts";
import { MAP_FILE, runsPath } from "../results/layout.ts";
import type { Results } from "../results/results.ts";

interface KeptDiagram {
  /** Its `layoutDigest`, which shows both that it is of these places and that it is undamaged. */
  digest: string;
  diagram: Diagram;
}

/** The map of a run, with its diagram if the graph's outline is known. */
export async function mapForReport(
  artifactsDir: string,
  results: Results,
  outline: Outline | undefined,
): Promise<GraphMap> {
  const map = mapOfRun(results, outline);
  if (!outline) return map;
  const path = join(runsPath(artifactsDir), MAP_FILE);
  const kept = readKept(path);
  if (kept && kept.digest === layoutDigest(map.places, kept.diagram)) {
    return { ...map, diagram: kept.diagram };
  }
  const { diagram } = await drawn(map);
  if (diagram) keep(path, { digest: layoutDigest(map.places, diagram), diagram });
  return { ...map, diagram };
}

// It may be absent, or half written by another run.
function readKept(path: string): KeptDiagram | undefined {
  try {
    return JSON.parse(Deno.readTextFileSync(path));
  } catch {
    return undefined;
  }
}

function keep(path: string, kept: KeptDiagram): void {
  try {
    Deno.writeTextFileSync(path, JSON.stringify(kept));
  } catch {
    // The next run lays it out again. If the disk is full, storing this run will say so.
  }
}
