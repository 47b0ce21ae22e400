// Constraints and indexes that are gone. One that is added is no anomaly.
import type { Population } from "../../graph/population.ts";
import type { Baseline, StoredDefinition } from "../../results/baseline/baseline.ts";
import { meaningOfDefinition } from "../../results/baseline/diff.ts";
import type { Anomaly } from "../../results/outcome/anomalies.ts";
import { escapeControls } from "../../values/text.ts";
import type { Scope } from "./scope.ts";

/** A loss has no size. This ranks it among figures that moved. */
const EXCESS = 2;

/** A finding for each constraint or index that no longer exists under any name. */
export function lostDefinitions(before: Baseline, now: Baseline, scope: Scope): Anomaly[] {
  // A definition does not say whether it is on labels or on types.
  const types = new Set(before.patterns.map(({ type }) => type));
  const labels = new Set(before.labels.map(({ name }) => name));
  const kindsOf = (name: string): Population["kind"][] =>
    types.has(name) && !labels.has(name) ? ["rel"] : ["node", "rel"];
  const isWatched = ({ labels_or_types, properties }: StoredDefinition): boolean =>
    labels_or_types.some((name) =>
      kindsOf(name).some((kind) =>
        properties.some((property) => scope.watches({ kind, name }, property))
      )
    );
  const lost = (key: "constraints" | "indexes"): StoredDefinition[] => {
    const left = new Set(now[key].map(meaningOfDefinition));
    return before[key].filter((it) => isWatched(it) && !left.has(meaningOfDefinition(it)));
  };
  // The index behind a constraint has its name, and goes with it.
  const backing = new Set(before.constraints.map(({ name }) => name));
  return [
    ...lost("constraints").map((it) => findingOf(it, "constraint")),
    ...lost("indexes").filter(({ name }) => !backing.has(name)).map((it) => findingOf(it, "index")),
  ];
}

function findingOf(definition: StoredDefinition, figure: "constraint" | "index"): Anomaly {
  const { name, type, labels_or_types, properties } = definition;
  const on = `${labels_or_types.join("|")}(${properties.join(", ")})`;
  return {
    id: escapeControls(`${figure} ${name}`),
    figure,
    text: escapeControls(`${on}: the ${type} ${figure} ${name} is gone`),
    excess: EXCESS,
    related: [],
    chart: null,
  };
}
