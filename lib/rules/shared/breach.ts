import type { EvidenceElement } from "../../results/results.ts";
import type { Population } from "../../graph/population.ts";
import type { Measurement } from "../rule.ts";

/** The failure of a measurement over a whole population, such as `count:label=Order`. */
export function breachOf(
  what: string,
  { kind, name = "" }: Population,
  message: string,
): Measurement["breach"] {
  const element: EvidenceElement = kind === "node"
    ? { kind: "aggregate", id: `${what}:label=${name}`, labels: [name], type: null }
    : { kind: "aggregate", id: `${what}:type=${name}`, labels: null, type: name };
  return { element, message };
}

/** The same for a table, such as `count:table=orders`. */
export function tableBreachOf(what: string, table: string, message: string): Measurement["breach"] {
  const id = `${what}:table=${table}`;
  return { element: { kind: "aggregate", id, labels: null, type: null }, message };
}
