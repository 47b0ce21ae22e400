// Finds the entities that go by a part of another's name and have its neighbours, as RIVERA beside
// SAM RIVERA. Names are compared only around a neighbour that is no hub, so the work grows with the
// number of relationships, however many entities share a word or a hub.

import { nameKey } from "./name_key.ts";

/** A node that this many entities are related to says nothing of whether two of them are one. */
export const HUB_DEGREE = 100;
/** Of the neighbours of the entity that has fewer, the other must have this share. */
const MIN_OVERLAP = 1 / 2;
/** A text's main figures split their many neighbours between their names, so less will do. */
const MANY_SHARED = 10;
const MIN_OVERLAP_OF_MANY = 1 / 3;
/** Text with more words is a phrase, and no name. */
const MAX_WORDS = 8;
/** Words that make a name that of something else: APOLLO 11, UNIVERSITY OF LEEDS, SAM RIVERA JR. */
const TELLS_APART = /\d|^(of|for|and|in|at|on|to|by|with|from|mrs|jr|sr|ii|iii|iv)$/;
/** SAM RIVERA'S FIRM is not SAM. */
const POSSESSIVE = /(['’]s|s['’])\s/i;

/** An entity, with the ids of those that it has a relationship with. */
export interface LinkedEntity {
  id: number;
  name: string;
  labels: string[];
  neighbours: Set<number>;
}

/** An entity, the one with a fuller name that it seems to be, and how many neighbours they share. */
export interface PartialName<Entity> {
  short: Entity;
  full: Entity;
  shared: number;
}

/** The best match of each entity that has one, in the order of their ids. */
export function* partialNames<Entity extends LinkedEntity>(
  entities: Entity[],
): Generator<void, PartialName<Entity>[]> {
  const keys = new Map<string, string>();
  const words = new Map<Entity, string[]>();
  const around = new Map<number, Entity[]>();
  for (const entity of entities) {
    words.set(entity, wordsOf(entity.name, keys));
    for (const id of entity.neighbours) around.getOrInsertComputed(id, () => []).push(entity);
    yield;
  }
  const candidates = new Map<Entity, Set<Entity>>();
  for (const group of around.values()) {
    if (group.length < 2 || group.length >= HUB_DEGREE) continue;
    for (const [short, full] of nestedNames(group, words)) {
      candidates.getOrInsertComputed(short, () => new Set()).add(full);
    }
    yield;
  }
  const found: PartialName<Entity>[] = [];
  for (const [short, fuller] of candidates) {
    const matches = [...fuller].flatMap((full) => matchOf(short, full) ?? []);
    const [best] = matches.sort((a, b) => b.shared - a.shared || a.full.id - b.full.id);
    if (best) found.push(best);
    yield;
  }
  return found.sort((a, b) => a.short.id - b.short.id);
}

// `keys` remembers the key of each word, since names share most of theirs.
function wordsOf(name: string, keys: Map<string, string>): string[] {
  const words = name.split(/[\s_,]+/);
  if (words.length > MAX_WORDS || POSSESSIVE.test(name)) return [];
  return words.map((word) => keys.getOrInsertComputed(word, nameKey)).filter(Boolean);
}

function nestedNames<Entity>(group: Entity[], words: Map<Entity, string[]>): [Entity, Entity][] {
  const byFirstWord = Map.groupBy(group, (entity) => words.get(entity)![0]);
  return group.flatMap((full) => {
    const own = words.get(full)!;
    return own.flatMap((word) => byFirstWord.get(word) ?? [])
      .filter((short) => isPartOf(words.get(short)!, own))
      .map((short): [Entity, Entity] => [short, full]);
  });
}

// Whether the full name has the words of the short one in order, and adds none that tells them apart.
function isPartOf(short: string[], full: string[]): boolean {
  if (short.length >= full.length) return false;
  let matched = 0;
  for (const word of full) {
    if (word === short[matched]) matched++;
    else if (TELLS_APART.test(word)) return false;
  }
  return matched === short.length;
}

function matchOf<Entity extends LinkedEntity>(
  short: Entity,
  full: Entity,
): PartialName<Entity> | undefined {
  // Whoever related the two to each other, or gave them different kinds, saw two things.
  if (short.neighbours.has(full.id)) return undefined;
  if (!hasLabelsOf(short, full) && !hasLabelsOf(full, short)) return undefined;
  const shared = short.neighbours.intersection(full.neighbours).size;
  const fewer = Math.min(short.neighbours.size, full.neighbours.size);
  const needed = shared >= MANY_SHARED ? MIN_OVERLAP_OF_MANY : MIN_OVERLAP;
  return shared >= needed * fewer ? { short, full, shared } : undefined;
}

function hasLabelsOf(entity: LinkedEntity, other: LinkedEntity): boolean {
  return other.labels.every((label) => entity.labels.includes(label));
}
