// The map of a graph as data: a place for each label, type and table, with how its checks went.
import type { Outline } from "../../graph/profile/outline.ts";
import type { Results, Verdict } from "../../results/results.ts";
import { formatCount } from "../../values/text.ts";
import { VERDICT_WORDS } from "../run_facts.ts";
import { type CheckSubject, subjectKey, subjectsOfCheck } from "../subjects.ts";
import type { Diagram } from "./diagram.ts";
import { type Place, PLACE_TONES } from "./place.ts";

/** The places, worst first, and a diagram of as many as stay readable in one. */
export interface GraphMap {
  places: Place[];
  diagram?: Diagram;
}

/** One check or finding on a subject. */
export interface Mark {
  subject: CheckSubject;
  tone: Verdict;
}

/** The map of a run. Without an outline, it has neither counts nor arrows. */
export function mapOfRun({ run: { target }, checks }: Results, outline?: Outline): GraphMap {
  const marks = checks.flatMap((check) =>
    subjectsOfCheck(check, target).map((subject) => ({ subject, tone: check.verdict }))
  );
  return mapOf(outline, marks, (tones) => {
    const count = tones.filter((tone) => tone === tones[0]).length;
    return `${formatCount(count)} ${VERDICT_WORDS[tones[0]]}`;
  });
}

/** A map with these marks. `words` sums up the tones of one place, which come worst first. */
export function mapOf(
  outline: Outline | undefined,
  marks: Mark[],
  words: (tones: Verdict[]) => string,
): GraphMap {
  const known: Place[] = [
    ...(outline?.labels ?? []).map((it) => ({ ...it, kind: "label" as const })),
    ...(outline?.types ?? []).map((it) => ({ ...it, kind: "type" as const })),
  ];
  const places = new Map(known.map((place) => [subjectKey(place), place]));
  const worstMarks = marks.toSorted((a, b) => rankOf(a) - rankOf(b));
  for (const [key, own] of Map.groupBy(worstMarks, ({ subject }) => subjectKey(subject))) {
    const [{ subject, tone }] = own;
    // What a check names and the outline lacks has no members.
    const count = outline && subject.kind !== "table" ? 0 : undefined;
    const summary = words(own.map((it) => it.tone));
    places.set(key, { ...subject, count, ...places.get(key), tone, summary });
  }
  return {
    places: [...places.values()]
      .sort((a, b) => rankOf(a) - rankOf(b) || (b.count ?? 0) - (a.count ?? 0)),
  };
}

function rankOf({ tone }: { tone?: Verdict }): number {
  return PLACE_TONES.indexOf(tone);
}

/** The map with its diagram. The layout library loads only if there is an arrow to draw. */
export async function drawn(map: GraphMap): Promise<GraphMap> {
  if (!map.places.some(({ from }) => from?.length)) return map;
  const { diagramOf } = await import("./layout.ts");
  return { ...map, diagram: diagramOf(map.places) };
}
