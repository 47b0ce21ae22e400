// The types that a property's values have.
import { formatCount } from "../../../values/text.ts";
import { type Aspect, chanceOfShare, type Move, type Share, shareOf } from "../aspect.ts";
import { moved, percent } from "../words.ts";

/** How many members hold each type. */
export type TypesView = Record<string, number>;

/** An empty list fits any type of list. */
const EMPTY_LIST = "LIST<NOTHING>";
/** One or two strays are for a rule to find. */
const FEW_STRAYS = 2.5;

/** How the types of a property move. */
export const TYPE_ASPECTS: Aspect<TypesView>[] = [
  { name: "type", limit: { first: 0.002, least: 0.002 }, move: newTypeMove },
  { name: "types", limit: { first: 0.1, least: 0.05 }, creep: 0.2, move: typeMixMove },
];

function newTypeMove(before: TypesView, now: TypesView): Move {
  const known = Object.keys(before);
  const strange = Object.keys(now).filter((type) => !known.some((it) => areAlike(it, type)));
  const count = strange.reduce((sum, type) => sum + now[type], 0);
  const all = sizeOf(now);
  return {
    size: count / all,
    chance: Math.min(FEW_STRAYS / all, 0.5),
    words: () =>
      `${formatCount(count)} (${percent(count / all)}) are ${strange.join(" or ")}, ` +
      `where all were ${known.join(" or ")}`,
    chart: () => chartOf(before, now),
  };
}

// Many loaders write 2.0 as an integer, so a few of those among floats are no news.
function areAlike(a: string, b: string): boolean {
  if (a === EMPTY_LIST || b === EMPTY_LIST) return a.startsWith("LIST") && b.startsWith("LIST");
  return a.replace("INTEGER", "FLOAT") === b.replace("INTEGER", "FLOAT");
}

/** The fall of the commonest type. If it rises, strays have been mended. */
function typeMixMove(before: TypesView, now: TypesView, turnover: number): Move | undefined {
  const [usual] = Object.keys(before).filter((type) => type !== EMPTY_LIST);
  if (usual === undefined) return undefined;
  const held = (types: TypesView): Share => ({
    members: sizeOf(types),
    having: (types[usual] ?? 0) + (types[EMPTY_LIST] ?? 0),
  });
  const old = held(before);
  const current = held(now);
  return {
    size: shareOf(old) - shareOf(current),
    chance: chanceOfShare(old, current, turnover),
    words: () => `the share of type ${usual} ${moved(shareOf(old), shareOf(current))}`,
    chart: () => chartOf(before, now),
  };
}

function chartOf(before: TypesView, now: TypesView): ReturnType<Move["chart"]> {
  const categories = Object.keys({ ...before, ...now }).map((name) => ({
    name,
    before: (before[name] ?? 0) / sizeOf(before),
    now: (now[name] ?? 0) / sizeOf(now),
  }));
  return { kind: "mix", categories };
}

function sizeOf(types: TypesView): number {
  return Object.values(types).reduce((sum, count) => sum + count, 0);
}
