import type { EvidenceElement } from "../../results/results.ts";
import { Excerpt } from "../../evidence/excerpt.ts";
import { isSecretColumn, type ShowOptions, showsWhole } from "../../evidence/show.ts";
import { escapeControls } from "../../values/text.ts";
import {
  GraphNode,
  GraphPath,
  GraphRel,
  isMap,
  type Value,
  type ValueMap,
} from "../../values/value.ts";

/** The nodes and relationships of a row. An id is never masked, so no secret is taken for one. */
export function* pointersInRow(row: ValueMap, options: ShowOptions): Generator<EvidenceElement> {
  const { secret = [], open = [] } = Object.groupBy(
    Object.entries(row),
    ([name]) => isSecretColumn(name, options) ? "secret" : "open",
  );
  yield* pointersIn(Object.fromEntries(open));
  yield* pointersIn(secret.map(([, value]) => value), false);
}

/** The nodes and relationships that a value holds, at any depth, or with `byId` names by their id. */
function* pointersIn(value: Value, byId = true): Generator<EvidenceElement> {
  if (value instanceof GraphNode) {
    yield { kind: "node", id: value.id, labels: value.labels, type: null };
  } else if (value instanceof GraphRel) {
    yield { kind: "rel", id: value.id, labels: null, type: value.type };
  } else if (value instanceof GraphPath) {
    yield* pointersIn(value.elements);
  } else if (value instanceof Excerpt) {
    yield* pointersIn(value.start, byId);
  } else if (Array.isArray(value)) {
    for (const item of value) yield* pointersIn(item, byId);
  } else if (isMap(value)) {
    yield* byId ? pointersInMap(value) : pointersIn(Object.values(value), false);
  }
}

function* pointersInMap(map: ValueMap): Generator<EvidenceElement> {
  const { kind, id, labels, type } = map;
  if ((kind === "node" || kind === "rel") && isId(id)) {
    yield {
      kind,
      id: String(id),
      labels: Array.isArray(labels) && showsWhole(labels, "") ? labels.map(String) : null,
      type: typeof type === "string" && showsWhole(type, "") ? type : null,
    };
  }
  for (const [key, item] of Object.entries(map)) {
    if (/^(node|rel|relationship)_element_id$/i.test(key) && isId(item)) {
      yield { kind: /^n/i.test(key) ? "node" : "rel", id: String(item), labels: null, type: null };
    } else {
      yield* pointersIn(item);
    }
  }
}

// Ids are shown unmasked and uncut, so a value that needs masking or cutting is not taken for one.
function isId(value: Value): value is string | bigint {
  if (typeof value === "string" && escapeControls(value) !== value) return false;
  return (typeof value === "bigint" || typeof value === "string") && showsWhole(value, "");
}
