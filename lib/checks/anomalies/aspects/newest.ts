// A bad load into a large graph hardly moves the whole, so its newest members are judged apart.
import { formatCount } from "../../../values/text.ts";
import { ALL_NEW, type Aspect, type Limit, type Share } from "../aspect.ts";
import { COMMONEST, FLAW_ASPECTS, FORM_ASPECTS, MIX } from "./categories.ts";
import { fallOf, isOptional } from "./counts.ts";
import { CUT, FAR_OUT, LENGTHS, SHIFT } from "./distributions.ts";
import { rangeOfAdvance, type ValuesView } from "./values_view.ts";

/** A property in all members, and in the newest. */
export interface NewestView<View> {
  whole: View;
  newest: View;
  /** How many members count as the newest. */
  size: number;
}

/** One load's members are often alike, so they may differ more than a whole population does. */
const MAY_BE_NATURAL: Limit = { first: 0.25, least: 0.2 };
const SELDOM_NATURAL: Limit = { first: 0.15, least: 0.15 };
/** If the newest were unlike the rest before, they may be this many times as unlike now. */
const LUMPINESS = 3;

const SHIFT_IN_PLACE: Aspect<ValuesView> = {
  ...SHIFT,
  // A database reuses ids, and then the "newest" times and ids are any stretch of the old ones.
  move: (before, now, turnover) =>
    rangeOfAdvance(before, now) ? undefined : SHIFT.move(before, now, turnover),
};

const COMMONEST_IN_PLACE: Aspect<ValuesView> = {
  ...COMMONEST,
  move: (before, now, turnover) => before.times ? undefined : COMMONEST.move(before, now, turnover),
};

/** How the values of the newest members move. */
export const NEWEST_VALUE_ASPECTS: Aspect<NewestView<ValuesView>>[] = [
  amongNewest(MIX, MAY_BE_NATURAL),
  ...FLAW_ASPECTS.map((aspect) => amongNewest(aspect, SELDOM_NATURAL)),
  amongNewest(COMMONEST_IN_PLACE, MAY_BE_NATURAL),
  amongNewest(FAR_OUT, SELDOM_NATURAL),
  amongNewest(SHIFT_IN_PLACE, MAY_BE_NATURAL),
  amongNewest(CUT, MAY_BE_NATURAL),
  amongNewest(LENGTHS, MAY_BE_NATURAL),
  ...FORM_ASPECTS.map((aspect) => amongNewest(aspect, MAY_BE_NATURAL)),
];

/** Few of the newest members have a property. */
export const NEWEST_COVERAGE: Aspect<NewestView<Share>> = amongNewest({
  name: "coverage",
  move: (before: Share, now: Share) => ({
    ...fallOf("it", before, now),
    mayBeNatural: isOptional(before),
  }),
}, { first: 0.7, least: 0.6 });

// The newest may always be unlike the rest, as orders that are not yet shipped are. So they have
// moved only as far as they are from both the earlier newest and the earlier whole.
function amongNewest<View>(
  aspect: Pick<Aspect<View>, "name" | "move">,
  limit: Limit,
): Aspect<NewestView<View>> {
  return {
    name: `${aspect.name} of the newest`,
    limit,
    ofNewest: true,
    move(before, now) {
      const fromNewest = aspect.move(before.newest, now.newest, ALL_NEW);
      const fromWhole = aspect.move(before.whole, now.newest, ALL_NEW);
      if (!fromNewest || !fromWhole) return undefined;
      const usual = aspect.move(before.whole, before.newest, ALL_NEW);
      const unlike = usual ? Math.max(0, Math.abs(usual.size) - usual.chance / 2) : 0;
      return {
        ...fromNewest,
        size: Math.min(fromNewest.size, fromWhole.size),
        mayBeNatural: fromWhole.mayBeNatural,
        doubt: LUMPINESS * unlike,
        words: () => `among the newest ${formatCount(now.size)}, ${fromNewest.words()}`,
      };
    },
  };
}
