import { Namer } from "../../evidence/naming.ts";
import { nameWords } from "../../evidence/personal.ts";
import { showsOnAnyMember, showsWhole } from "../../evidence/show.ts";
import { type Catalog, isUnique } from "../../graph/catalog.ts";
import type { PopulationProfile } from "../../graph/profile/profile.ts";
import { mayBePlaceholder } from "../../values/placeholder.ts";
import type { Value } from "../../values/value.ts";
import type { LabelTree } from "../labels.ts";
import { namesPartOfName, namesPeople, namesTitle } from "../names.ts";
import type { Survey } from "../observe.ts";
import { UNUSED } from "../spelling.ts";
import { lineKey } from "./coverage.ts";
import { ENOUGH } from "./evidence.ts";
import { habitsOf } from "./habits.ts";
import { guardsOf, lapsesAmong } from "./lapses.ts";
import {
  findsPlaceholders,
  type Found,
  isFinding,
  isProposal,
  isSureDefect,
  needsOwnCheck,
  optionsOf,
  placeKey,
  type Proposal,
  ruleOf,
} from "./proposal.ts";

/** How the members of a label or type are told apart. */
export interface Naming {
  /** Properties that all have, and that are meant to be unique. */
  key?: string[];
  /** Where nothing else names a member, properties to show, so that it can be waived. */
  show?: string[];
}

/** All that a draft would say in a project with no checks. */
export interface Selection {
  /** By label and then by type, in the order of the profile. */
  proposals: Proposal[];
  /** The findings that no check fails on. Other checks of their properties must pass over them. */
  lapses: Found[];
  /** By `placeKey`. */
  namings: Map<string, Naming>;
}

const MAX_SHOWN = 3;

/** Chooses the findings and habits that the evidence supports requiring. */
export function selectProposals(catalog: Catalog, survey: Survey): Selection {
  const { profile } = survey;
  const observed = survey.observations.filter(isProposal);
  const defects = observed.filter(isSureDefect);
  const recurring = new Set(lapsesAmong(defects));
  const shareable = defects.filter(mayBeShared);
  const findings = shareable.filter((it) => !recurring.has(it));
  // Text that spells numbers is drafted as the text that it is.
  const isRetyping = (it: Found): boolean =>
    ruleOf(it) === "property_type" && it.basis.kind !== "mixed_types";
  const lapses = shareable.filter((it) => recurring.has(it) && !isRetyping(it));
  const unwanted = new Set(findings.filter(wantsNone).map((it) => placeKey(it.population)));
  const allHabits = [
    ...habitsOf(catalog, survey, [...findings, ...lapses])
      .filter((it) => !survey.pack?.supersedes(it)),
    ...observed.filter((it) => !isFinding(it)),
  ].filter((it) => !unwanted.has(placeKey(it.population)));
  const habits = unsaid(allHabits, findings, survey.labels);

  const byPlace = Map.groupBy([...habits, ...findings], (it) => placeKey(it.population));
  const guardsAt = Map.groupBy(lapses.flatMap(guardsOf), (it) => placeKey(it.population));
  const namer = new Namer(catalog);
  const namings = new Map<string, Naming>();
  const proposals = [...profile.labels, ...profile.types].flatMap((population) => {
    const own = byPlace.get(placeKey(population)) ?? [];
    const inherited = survey.labels.around(population).flatMap((it) =>
      byPlace.get(placeKey(it)) ?? []
    );
    const guards = guardsAt.get(placeKey(population)) ?? [];
    const flaws = [...own.filter(isFinding), ...guards];
    const naming = namingOf(population, { own, inherited, flaws }, namer);
    namings.set(placeKey(population), naming);
    const lasting = own.filter((it) => isFinding(it) || willLast(it, population, naming, catalog));
    return [...lasting, ...guards];
  });
  const unplaced = findings.filter((it) => !namings.has(placeKey(it.population)));
  return { proposals: [...proposals, ...unplaced], lapses, namings };
}

// The habits that no finding contradicts, and that no other line implies.
function unsaid(habits: Proposal[], findings: Proposal[], labels: LabelTree): Proposal[] {
  const found = new Set(findings.map((it) => lineKey(it)));
  const all = new Set([...found, ...habits.map((it) => lineKey(it))]);
  // A relationship with a key, or of which no node has two, cannot have a twin.
  const twinless = new Set([...habits, ...findings].flatMap((it) => {
    const { rel_type, exactly, max } = optionsOf(it);
    return uniqueOf(it) || (ruleOf(it) === "cardinality" && (exactly ?? max) === 1n)
      ? [rel_type]
      : [];
  }));
  return habits.filter((habit) => {
    if (found.has(lineKey(habit))) return false;
    if (ruleOf(habit) === "no_duplicate_rels") return !twinless.has(habit.population.name!);
    const isInherited = labels.around(habit.population).some((it) => all.has(lineKey(habit, it)));
    return !isInherited || "parent" in habit;
  });
}

// A draft is a file that people share, so it lists no person, and nothing that a report masks.
function mayBeShared(proposal: Proposal): boolean {
  if (findsPlaceholders(proposal)) return true;
  const { population, property = "" } = proposal;
  const owners = population.name === undefined ? [] : [population.name];
  const arePeople = namesPartOfName(property) || namesPeople(property) ||
    (namesTitle(property) && [...owners, ...nameWords(property)].some(namesPeople));
  return ((optionsOf(proposal).values ?? []) as Value[]).every((value) => {
    // A default such as 0 or 1970-01-01 is nobody's data, whatever its property is called.
    if (typeof value !== "string") return showsWhole(value, "");
    if (mayBePlaceholder(value.trim())) return true;
    return !arePeople && showsOnAnyMember(value, property, owners);
  });
}

// A misspelt label should go, so nothing that holds of it today is worth keeping.
function wantsNone(finding: Proposal): boolean {
  return finding.topic === UNUSED;
}

/** The properties that a proposal wants unique, if it is about that. */
export function uniqueOf(proposal: Proposal): string[] | undefined {
  if (ruleOf(proposal) !== "uniqueness" || needsOwnCheck(proposal)) return undefined;
  const { property, properties } = optionsOf(proposal);
  return (properties ?? [property]) as string[];
}

function namingOf(
  population: PopulationProfile,
  { own, inherited, flaws }: Record<"own" | "inherited" | "flaws", Proposal[]>,
  namer: Namer,
): Naming {
  const always = population.properties.filter(({ count }) => count === population.count);
  const nameFrom = (names: string[]): string[] =>
    namer.keyNames([population], Object.fromEntries(names.map((name) => [name, null])), {});
  const names = always.map(({ name }) => name);
  const unique = own.flatMap((it) => uniqueOf(it) ?? []);
  const key = nameFrom(names.filter((name) => unique.includes(name)));
  if (key.length > 0) return { key };
  if (inherited.some(uniqueOf)) return {};
  if (population.kind === "rel" || flaws.length === 0 || nameFrom(names).length > 0) return {};
  // A finding's own property changes when it is put right, so it makes a poor name.
  const flawed = flaws.map(({ property }) => property);
  const show = always.filter(({ types }) => types.STRING || types.INTEGER).map(({ name }) => name)
    .sort((a, b) => Number(flawed.includes(a)) - Number(flawed.includes(b)))
    .slice(0, MAX_SHOWN);
  return show.length > 0 ? { show } : {};
}

// The observers that measure duplicates report that there are none, however few they compared.
function willLast(
  habit: Proposal,
  population: PopulationProfile,
  { key }: Naming,
  catalog: Catalog,
): boolean {
  if (ruleOf(habit) === "no_duplicate_rels") return population.count >= ENOUGH.pattern;
  const unique = uniqueOf(habit);
  if (!unique || unique.join() === key?.join() || isUnique(catalog, population, unique)) {
    return true;
  }
  return population.properties.some((it) => it.name === unique[0] && it.count >= ENOUGH.unique);
}
