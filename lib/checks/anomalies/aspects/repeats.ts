// A record that is loaded twice repeats its names and codes, even if it gets an id of its own.
import { plural } from "../../../values/text.ts";
import { type Aspect, chanceOfShare, type Share, shareLevels, shareOf } from "../aspect.ts";
import { percent } from "../words.ts";
import type { ValuesView } from "./values_view.ts";

/** Fewer values than this may all differ by chance. */
const MANY_VALUES = 50;
/** Where up to this share of the values repeat already, as many more may. Beyond it, any may. */
const FEW_REPEATS = 0.05;

/** Texts or ids that were all different, or nearly, begin to repeat. */
export const REPEATS: Aspect<ValuesView> = {
  name: "repeats",
  limit: { first: 0.001, least: 0.001 },
  move(before, now, turnover) {
    const old = repeatsOf(before);
    const current = repeatsOf(now);
    const isMeasure = before.times || (before.numbers && !before.serial);
    if (!old || !current || isMeasure) return undefined;
    if (old.members < MANY_VALUES || shareOf(old) > FEW_REPEATS) return undefined;
    const usual = old.having === 0 ? "where none did" : `against ${percent(shareOf(old))} before`;
    return {
      size: shareOf(current) - shareOf(old),
      chance: chanceOfShare(old, current, turnover) + (old.having === 0 ? 0 : FEW_REPEATS),
      words: () =>
        `${plural(current.having, "value")} (${
          percent(shareOf(current))
        }) repeat another, ${usual}`,
      chart: () => shareLevels(shareOf(old), shareOf(current), 1),
    };
  },
};

/** Nodes begin to equal others in all but their ids and stamps, though no one property tells. */
export const COPIES: Aspect<Share> = {
  name: "copies",
  limit: { first: 0.03, least: 0.03 },
  move(before, now, turnover) {
    if (before.members < MANY_VALUES || shareOf(before) > FEW_REPEATS) return undefined;
    return {
      size: shareOf(now) - shareOf(before),
      // The more members there are, the more are alike by chance.
      chance: chanceOfShare(before, now, turnover) + shareOf(before),
      words: () =>
        `${percent(shareOf(now))} equal another but for ids and times of loading, ` +
        `against ${percent(shareOf(before))} before`,
      chart: () => shareLevels(shareOf(before), shareOf(now), 1),
    };
  },
};

function repeatsOf({ count, different }: ValuesView): Share | undefined {
  return different === undefined ? undefined : { members: count, having: count - different };
}
