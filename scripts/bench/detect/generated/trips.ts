import { DAY, HOUR } from "../clock.ts";
import { START, type Version } from "../history.ts";
import type { Random } from "../random.ts";
import { datetime, node, relationship, rounded, word } from "./parts.ts";

const STATIONS = 40;
const CONSTRAINTS = [{ label: "Station", unique: "id" }];

const WEEKDAY = { trips: 600, minutes: 12, riders: { member: 75, casual: 20, staff: 5 } };
const WEEKEND = { trips: 330, minutes: 19, riders: { member: 45, casual: 53, staff: 2 } };

/** One day's bicycle trips, replaced each night. At weekends they are fewer, longer and casual. */
export function* trips(random: Random): Generator<Version> {
  const stations = Array.from({ length: STATIONS }, (_, id) =>
    node("Station", id + 1, {
      name: `${word(random)} Square`,
      docks: BigInt(random.integer(10, 40)),
      latitude: random.between(52.3, 52.6),
      longitude: random.between(13.2, 13.6),
    }));
  let id = 0;

  for (let load = 0;; load++) {
    const time = START + load * DAY;
    // A history starts on a Monday.
    const day = load % 7 < 5 ? WEEKDAY : WEEKEND;
    const length = Math.round(day.trips * random.between(0.95, 1.05));
    const trips = Array.from({ length }, () => {
      const minutes = random.skewed(day.minutes);
      return node("Trip", ++id, {
        started_at: datetime(time - random.between(2, 16) * HOUR),
        minutes: rounded(minutes),
        kilometres: rounded(minutes * random.between(0.15, 0.3)),
        rider: random.weighted(day.riders),
        bicycle: random.weighted({ classic: 70, electric: 30 }),
        ...random.chance(0.4) && { voucher: `${word(random)}-${random.integer(1000, 9999)}` },
      });
    });
    const relationships = trips.flatMap((trip) => [
      relationship(trip, "STARTED_AT", random.pick(stations)),
      relationship(trip, "ENDED_AT", random.pick(stations)),
    ]);
    const snapshot = { nodes: [...stations, ...trips], relationships, constraints: CONSTRAINTS };
    yield { name: `load ${load}`, time, snapshot };
  }
}
