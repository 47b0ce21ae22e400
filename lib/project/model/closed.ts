import type { Subject } from "./labels.ts";
import { type Line, lineOf, wholePart } from "./line.ts";
import { hasLabel } from "./members.ts";
import type { Part } from "./parts.ts";
import type { Ends } from "./relationships.ts";

/** The checks that nothing occurs which the model does not name. */
export function* closedLines(model: Part, subjects: Subject[], ends: Ends[]): Generator<Line> {
  const whole = model.part("closed");
  const labels = subjects.filter(({ kind }) => kind === "node");
  const types = subjects.filter(({ kind }) => kind === "rel");
  const closedBy = (subject: Subject): Part | undefined => {
    const part = [subject, ...subject.ancestors].map((it) => it.part("closed")).find(Boolean);
    const nearest = part ?? whole;
    return nearest?.isEnabled ? nearest : undefined;
  };
  const closed = subjects.filter(closedBy);
  // A node may have the properties of each of its labels.
  const otherLabels = Object.fromEntries(labels.map((it) => [it.name, ownProperties(it)]));
  const children = Map.groupBy(labels, ({ parent }) => parent);
  const hasOwnClosed = (label: Subject): boolean => label.part("closed") !== undefined;
  // The nearest labels below one that say for themselves whether they are closed.
  const exempt = (label: Subject): Subject[] =>
    (children.get(label) ?? []).flatMap((child) => hasOwnClosed(child) ? [child] : exempt(child));

  for (const subject of closed) {
    // Its parent's check examines these nodes, and a stray property is reported once.
    if (subject.parent && !hasOwnClosed(subject)) continue;
    const properties = [...new Set([subject, ...subject.ancestors].flatMap(ownProperties))];
    const where = exempt(subject).map(({ name }) => `NOT ${hasLabel(name)}`).join(" AND ");
    yield lineOf(subject, "closed", {
      rule: "closed",
      options: { properties },
      sharedOptions: subject.kind === "node" ? { other_labels: otherLabels } : {},
      within: hasOwnClosed(subject) ? [subject.part("closed")!] : [],
      above: hasOwnClosed(subject) ? undefined : whole,
      at: { part: subject.part("closed") ?? subject.own },
      // All its nodes may well have one of the labels that are left out.
      settings: where ? { where, allow_empty: true } : {},
    });
  }
  const hasOnlyTables = subjects.length > 0 && labels.length + types.length === 0;
  if (!whole?.isEnabled || hasOnlyTables) return;
  const atEnds = ends.flatMap(({ from, to }) => [from, to]);
  yield {
    id: "model.closed",
    rule: "closed_graph",
    options: {
      labels: [...new Set([...labels.map(({ name }) => name), ...atEnds])],
      rel_types: types.map(({ name }) => name),
    },
    ...wholePart(whole),
  };
}

function ownProperties(subject: Subject): string[] {
  return [...new Set([...subject.key, ...subject.properties.keys()])];
}
