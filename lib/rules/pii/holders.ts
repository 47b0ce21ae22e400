import { PassRate } from "../../evidence/check_digits.ts";
import { valueKey } from "../../values/compare.ts";
import { candidateSpans, textToJudge } from "../../evidence/personal_formats.ts";
import type { Suspect } from "../../graph/measure/suspect_values.ts";

/** A pattern that was found in a property. `layout` is set if that rests on a check digit. */
export interface Match {
  property: string;
  pattern: string;
  layout?: string;
}

/** The members that have the same populations and waiver keys, and personal data in the same places. */
export interface HolderGroup extends Pick<Suspect, "kind" | "populations" | "waiverKeys"> {
  matches: Match[];
  count: number;
  /** The lowest of their ids, in order. */
  ids: bigint[];
}

/**
 * Judges suspects as they stream by, and keeps no value. Its memory grows with the kinds of member,
 * not with their number. Whether a check digit held by chance is known only at the end.
 */
export class HolderTally {
  #groups = new Map<string, HolderGroup>();
  #rates = new Map<string, PassRate>();

  constructor(readonly patterns: string[], readonly idsKept: number) {}

  add(suspect: Suspect): void {
    const { kind, id, populations, waiverKeys } = suspect;
    const matches = this.#matchesOf(suspect);
    if (matches.length === 0) return;
    let key = `${kind}\0${waiverKeys ? valueKey(waiverKeys) : ""}\0${populations.join("\0")}\0`;
    for (const { property, pattern, layout } of matches) {
      key += `\0${property}\0${layout ?? pattern}`;
    }
    const group = this.#groups.getOrInsertComputed(
      key,
      () => ({ kind, populations, waiverKeys, matches, count: 0, ids: [] }),
    );
    group.count += suspect.count ?? 1;
    keepLowest(group.ids, id, this.idsKept);
  }

  /** The members that hold personal data, rarest first. Each is in one group. */
  get groups(): HolderGroup[] {
    const causes = new Map(this.#rates.entries().map(([column, rate]) => [column, rate.cause]));
    const isChance = (group: HolderGroup, match: Match): boolean => {
      const [own, ...wider] = columnsOf(group, match).map((column) => causes.get(column));
      // A rare mix of labels has too few numbers to tell, so each of its labels is asked.
      return own === "chance" || (own === "unknown" && wider.includes("chance"));
    };
    return [...this.#groups.values()]
      .map((group) => {
        const real = group.matches.filter((match) => !match.layout || !isChance(group, match));
        const places = Map.groupBy(real, ({ pattern, property }) => `${pattern}\0${property}`);
        return { ...group, matches: [...places.values()].map(([first]) => first) };
      })
      .filter(({ matches }) => matches.length > 0)
      .sort((a, b) => a.count - b.count || Number(a.ids[0] - b.ids[0]));
  }

  #matchesOf(suspect: Suspect): Match[] {
    const matches: Match[] = [];
    for (const [property, value] of suspect.values) {
      const seen = new Set<string>();
      for (const item of Array.isArray(value) ? value : [value]) {
        const text = textToJudge(item) ?? "";
        for (const { start, end, pattern, layout, valid } of candidateSpans(text)) {
          if (!this.patterns.includes(pattern)) continue;
          const match = { property, pattern, layout };
          if (layout) this.#noteCheckDigit(suspect, match, text.slice(start, end), valid);
          if (!valid || seen.has(layout ?? pattern)) continue;
          seen.add(layout ?? pattern);
          matches.push(match);
        }
      }
    }
    return matches;
  }

  #noteCheckDigit(suspect: Suspect, match: Match, number: string, passed: boolean): void {
    for (const column of columnsOf(suspect, match)) {
      this.#rates.getOrInsertComputed(column, () => new PassRate()).add(number, passed);
    }
  }
}

// Names the numbers of one layout in one property: among the members with just these populations, and
// then among all members of each.
function columnsOf(
  { kind, populations }: Pick<Suspect, "kind" | "populations">,
  match: Match,
): string[] {
  const place = `${kind}\0${match.property}\0${match.layout}\0`;
  return [
    `${place}just\0${populations.join("\0")}`,
    ...populations.map((population) => `${place}all\0${population}`),
  ];
}

// Slices arrive in any order. Keeping the lowest ids lists the same offenders on every run.
function keepLowest(ids: bigint[], id: bigint, limit: number): void {
  if (ids.length >= limit && id > ids.at(-1)!) return;
  ids.splice(ids.findLastIndex((it) => it < id) + 1, 0, id);
  if (ids.length > limit) ids.pop();
}
