import { id } from "../../graph/cypher.ts";
import type { Subject } from "./labels.ts";
import { boundsOf, type Line, lineOf, wholePart } from "./line.ts";
import { propertyLines, typeOf } from "./properties.ts";

/** The checks that labels, relationship types and tables have in common, but for `closed`. */
export function* memberLines(subject: Subject, placeholders?: string[]): Generator<Line> {
  const key = subject.part("key");
  if (key && subject.key.length > 0) {
    const options = { properties: subject.key };
    yield lineOf(subject, "key", { rule: "key", options, ...wholePart(key) });
  }
  const count = subject.part("count");
  const bounds = count && boundsOf(count);
  if (bounds) {
    yield lineOf(subject, "count", { rule: "count", options: bounds, ...wholePart(count) });
  }
  for (const [name, part] of subject.properties) {
    yield* propertyLines(subject, name, part, placeholders);
  }
  yield* assertLines(subject);
}

function* assertLines(subject: Subject): Generator<Line> {
  const asserts = subject.named("assert");
  if (asserts.size === 0) return;
  const optional = [subject, ...subject.ancestors].flatMap(({ properties }) => [...properties])
    .filter(([, part]) => !typeOf(part).required)
    .map(([name]) => name);
  for (const [name, part] of asserts) {
    const { condition } = part.keys;
    if (condition === undefined) continue;
    yield lineOf(subject, name, {
      rule: "assert",
      options: { condition },
      sharedOptions: { optional },
      ...wholePart(part),
    });
  }
}

/** Cypher that is true of a node `n` with a label. */
export function hasLabel(label: string): string {
  return `n:${id(label).compile().text}`;
}

/** The check that a label's nodes have its parent's label, or they would escape the parent's checks. */
export function* extendsLines(label: Subject): Generator<Line> {
  const parent = label.parent?.name;
  if (parent === undefined) return;
  const description = `Each ${label.name} node must also have the label ${parent}. ` +
    `If no node is meant to have it, give ${parent} "abstract: true".`;
  yield lineOf(label, "extends", {
    rule: "assert",
    options: { condition: hasLabel(parent) },
    within: [],
    at: { part: label.own, key: "extends" },
    settings: { description },
  });
}
