import { DAY } from "../clock.ts";
import { START, type Version } from "../history.ts";
import type { Random } from "../random.ts";
import type { SnapshotNode, SnapshotRelationship } from "../snapshot.ts";
import { date, node, relationship, word } from "./parts.ts";

const PEOPLE = 18;
const CONSTRAINTS = [{ label: "Person", unique: "id" }];

/** A small firm, loaded each week, in which a person or two come and go. */
export function* team(random: Random): Generator<Version> {
  const teams = ["Sales", "Support", "Product", "Finance"]
    .map((name, id) => node("Team", id + 1, { name }));
  const staff: { person: SnapshotNode; membership: SnapshotRelationship }[] = [];
  let id = 0;

  function hire(hired: number): void {
    const person = node("Person", ++id, {
      name: `${word(random)} ${word(random)}`,
      contract: random.weighted({ permanent: 70, temporary: 22, trainee: 8 }),
      hired: date(hired),
      salary: BigInt(Math.round(random.between(350, 900)) * 100),
      hours: BigInt(random.weighted({ 40: 70, 32: 20, 20: 10 })),
      // A first version may well show this on everyone.
      ...random.chance(0.93) && { desk: `${word(random)} ${random.integer(1, 30)}` },
    });
    staff.push({ person, membership: relationship(person, "MEMBER_OF", random.pick(teams)) });
  }

  while (staff.length < PEOPLE) hire(START - random.integer(10, 2500) * DAY);
  for (let load = 0;; load++) {
    const time = START + load * 7 * DAY;
    const nodes = [...teams, ...staff.map(({ person }) => person)];
    const relationships = staff.map(({ membership }) => membership);
    yield {
      name: `load ${load}`,
      time,
      snapshot: { nodes, relationships, constraints: CONSTRAINTS },
    };

    if (random.chance(0.4)) staff.splice(random.integer(0, staff.length - 1), 1);
    const hires = Number(random.weighted({ 0: 50, 1: 35, 2: 15 }));
    for (let count = 0; count < hires; count++) hire(time + random.integer(1, 7) * DAY);
  }
}
