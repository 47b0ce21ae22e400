// Puts the deviations that one cause explains into one finding.
import { totalOf } from "../../graph/measure/totals.ts";
import type { Population } from "../../graph/population.ts";
import { SPREAD_POINTS } from "../../results/baseline/baseline.ts";
import type { Anomaly } from "../../results/outcome/anomalies.ts";
import { escapeControls, plural } from "../../values/text.ts";
import { ALL_NEW } from "./aspect.ts";
import { COMMONEST, MIX } from "./aspects/categories.ts";
import { GROWING, SHRINKING } from "./aspects/counts.ts";
import { LENGTHS, SHIFT } from "./aspects/distributions.ts";
import { COPIES } from "./aspects/repeats.ts";
import { formatOwner, type Subject } from "./figures.ts";
import type { Deviation } from "./limits.ts";
import type { Observation, Owner } from "./observation.ts";
import { newNameOfOwner, newNameOfProperty } from "./renames.ts";

/** The deviations of one label, type or property. The first speaks for them. */
interface Cause {
  id: string;
  subject: Subject;
  lead: Deviation;
  /** What is known of the cause, beyond the figure. */
  note?: string;
  explained: Cause[];
  excess: number;
}

/** The two observations that were compared. */
interface Pair {
  before: Observation;
  now: Observation;
}

const MAX_RELATED = 10;
/** A distance between two distributions is known to within this. */
const QUANTILE_STEP = 1 / SPREAD_POINTS;
/** Two moves are taken for one if they differ by no more than this part. */
const SAME_MOVE = 0.1;
/** Properties that go missing or repeat alike tell of the same members: bare ones, or copies. */
const OF_WHOLE_MEMBERS = /^(?:coverage|loss|repeats)/;
/** If more labels than this shrink or grow with the whole graph, that is one cause. */
const FEW_LABELS = 3;
/** Two distributions are taken for the same if no aspect of them differs by more. */
const SAME_VALUES = 0.1;

/** One finding for each cause. `deviations` are in the order of their figures. */
export function findingsOf(deviations: Deviation[], pair: Pair): Anomaly[] {
  const telling = deviations.filter((it) => !isToldByProperty(it, deviations, pair));
  const own = [...Map.groupBy(telling, ({ figure }) => idOf(figure.subject))]
    .map(([id, all]): Cause => ({
      id,
      subject: all[0].figure.subject,
      lead: all[0],
      explained: [],
      excess: Math.max(...all.map(({ excess }) => excess)),
    }));
  const causes: Cause[] = [];
  for (const cause of likeliestRootFirst(own, pair)) {
    const root = causes.find((it) => explains(it, cause, pair));
    if (root) root.explained.push(cause);
    else causes.push(cause);
  }
  for (const cause of causes) cause.note = noteOn(cause, pair);
  return causes.filter((it) => !isMereSum(it, pair)).map(findingOf);
}

/** Nodes become alike when a property repeats, thins or falls to a default, and that says more. */
function isToldByProperty({ figure }: Deviation, all: Deviation[], pair: Pair): boolean {
  if (figure.aspect !== COPIES.name) return false;
  const { owner } = figure.subject;
  return all.some(({ figure: { subject } }) =>
    subject.property !== undefined &&
    (isSameOwner(owner, subject.owner) || shareNodes(owner, subject.owner, pair))
  );
}

/** Each label has limits of its own, so the total matters only for many, or for nodes with none. */
function isMereSum({ subject, explained }: Cause, { before, now }: Pair): boolean {
  if (subject.owner.name !== undefined || explained.length > 0) return false;
  const ofAll = now.baseline.nodes - before.baseline.nodes;
  const ofLabels = totalOf(now.baseline.labels) - totalOf(before.baseline.labels);
  return ofLabels / ofAll > 0.5;
}

/** All that moved about a type's relationships, wherever they lead, is about that type. */
function idOf({ name, owner, ends }: Subject): string {
  return ends ? formatOwner(owner as Owner) : name;
}

// Labels come before their types, and both before their properties. The graph's total comes last,
// unless many labels moved with it. Of labels that share nodes, the one that moved most comes first.
function likeliestRootFirst(causes: Cause[], { before }: Pair): Cause[] {
  const labels = causes.filter((it) => isCountOfOwner(it) && it.subject.owner.kind === "node");
  const rank = ({ subject: { owner, property } }: Cause): number => {
    if (owner.name === undefined) return labels.length - 1 > FEW_LABELS ? -1 : 3;
    if (property !== undefined) return 2;
    return owner.kind === "node" ? 0 : 1;
  };
  const size = ({ subject }: Cause): number => before.count(subject.owner as Owner);
  return causes.toSorted((a, b) =>
    rank(a) - rank(b) || b.lead.move.size - a.lead.move.size || size(b) - size(a)
  );
}

function explains(root: Cause, other: Cause, pair: Pair): boolean {
  if (isCountOfOwner(root)) return countExplains(root, other, pair);
  const { owner, property } = root.subject;
  if (root.lead.figure.aspect === COPIES.name) {
    return other.lead.figure.aspect === COPIES.name && shareNodes(owner, other.subject.owner, pair);
  }
  if (property === undefined || other.subject.property === undefined) return false;
  if (property === other.subject.property) {
    return shareNodes(owner, other.subject.owner, pair) || movedAlike(root, other);
  }
  return isSameOwner(owner, other.subject.owner) &&
    ((OF_WHOLE_MEMBERS.test(root.lead.figure.aspect) && movedAlike(root, other)) ||
      areSwapped(root, other, pair));
}

function isCountOfOwner({ subject, lead }: Cause): boolean {
  return !subject.ends && [SHRINKING.name, GROWING.name].includes(lead.figure.aspect);
}

/** Members that are lost or doubled take their relationships along, and shift what is left. */
function countExplains(root: Cause, other: Cause, pair: Pair): boolean {
  const { owner } = root.subject;
  const { owner: otherOwner, property } = other.subject;
  if (otherOwner.name === undefined) return owner.kind === "node";
  const isOwn = owner.name === undefined || isSameOwner(owner, otherOwner) ||
    shareNodes(owner, otherOwner, pair);
  const isAttached = owner.kind === "node" && otherOwner.kind === "rel" &&
    joins(otherOwner.name, owner.name!, pair);
  // A label that grew while the graph shrank is news of its own.
  const isOpposite = isCountOfOwner(other) && other.lead.figure.aspect !== root.lead.figure.aspect;
  if (property === undefined) return (isOwn || isAttached) && !isOpposite;
  const changedShare = 1 - Math.exp(-root.lead.move.size);
  const { figure, move } = other.lead;
  // Losing members can change which are the newest, and what those are like, in any way.
  const isOfNewest = figure.ofNewest && root.lead.figure.aspect === SHRINKING.name;
  const isWithinReach = (move.share ?? move.size) <= changedShare + move.chance + QUANTILE_STEP;
  return (isOwn || isAttached) && (isOfNewest || (figure.ofValues && isWithinReach));
}

function joins(type: string, label: string, { before }: Pair): boolean {
  return before.ends(type)?.patterns.values().some(({ ends }) => ends.includes(label)) ?? false;
}

function isSameOwner(a: Population, b: Population): boolean {
  return a.kind === b.kind && a.name === b.name;
}

function shareNodes(a: Population, b: Population, { before, now }: Pair): boolean {
  if (a.kind !== "node" || b.kind !== "node") return false;
  const has = (one: Population, other: Population): boolean =>
    [before, now].some((it) => it.overlaps(one as Owner).includes(other.name!));
  return has(a, b) || has(b, a);
}

function movedAlike({ lead: a }: Cause, { lead: b }: Cause): boolean {
  return a.figure.aspect === b.figure.aspect &&
    Math.abs(a.move.size - b.move.size) <= Math.max(SAME_MOVE * a.move.size, b.move.chance);
}

function areSwapped({ subject: a }: Cause, { subject: b }: Cause, { before, now }: Pair): boolean {
  const owner = a.owner as Owner;
  const became = (from: string, to: string): boolean => {
    const old = before.values(owner, from);
    const current = now.values(owner, to);
    if (!old || !current) return false;
    const moves = [MIX, COMMONEST, SHIFT, LENGTHS].flatMap((it) =>
      it.move(old, current, ALL_NEW) ?? []
    );
    const sameKind = !old.lengths === !current.lengths && !old.times === !current.times;
    return sameKind && moves.every(({ size, chance }) => size <= Math.max(SAME_VALUES, chance));
  };
  return became(a.property!, b.property!) && became(b.property!, a.property!) &&
    !became(a.property!, a.property!);
}

function noteOn(cause: Cause, pair: Pair): string | undefined {
  const { owner, property } = cause.subject;
  const { before, now } = pair;
  if (owner.name === undefined) return undefined;
  if (property === undefined) {
    return isCountOfOwner(cause) ? newNameOfOwner(owner as Owner, before, now) : undefined;
  }
  const twin = cause.explained.find((it) =>
    isSameOwner(it.subject.owner, owner) && areSwapped(cause, it, pair)
  );
  if (twin) return `it looks swapped with ${twin.subject.property}`;
  return newNameOfProperty(owner as Owner, property, before, now);
}

function sentenceOf({ lead, note }: Cause): string {
  return escapeControls(`${lead.figure.subject.name}: ${lead.words}${note ? `; ${note}` : ""}`);
}

function findingOf(cause: Cause): Anomaly {
  const { id, lead, explained } = cause;
  const related = explained.slice(0, MAX_RELATED).map(sentenceOf);
  const more = explained.length - related.length;
  return {
    id: escapeControls(id),
    figure: lead.figure.aspect,
    text: sentenceOf(cause),
    excess: Number(cause.excess.toFixed(1)),
    related: more > 0 ? [...related, `and ${plural(more, "more figure")}`] : related,
    chart: lead.chart,
  };
}
