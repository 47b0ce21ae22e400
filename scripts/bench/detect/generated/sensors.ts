import { DAY, HOUR } from "../clock.ts";
import { START, type Version } from "../history.ts";
import type { Random } from "../random.ts";
import type { SnapshotNode, SnapshotRelationship } from "../snapshot.ts";
import { date, datetime, node, relationship, rounded, word } from "./parts.ts";

const SENSORS = 120;
const READINGS_PER_DAY = 300;
const DAYS_KEPT = 3;
const CONSTRAINTS = [{ label: "Sensor", unique: "id" }];

/**
 * Sensors and their last days of readings. Every time moves forward with each load, whether it is
 * stored as a time, as text or as a number, and so does the number of the batch.
 */
export function* sensors(random: Random): Generator<Version> {
  const installed = Array.from({ length: SENSORS }, (_, id) =>
    node("Sensor", id + 1, {
      site: `${word(random)} ${random.pick(["Hall", "Depot", "Yard"])}`,
      model: random.weighted({ "TH-100": 55, "TH-200": 35, "TX-9": 10 }),
      installed: date(START - random.integer(30, 900) * DAY),
    }));
  let readings: SnapshotNode[] = [];
  let relationships: SnapshotRelationship[] = [];
  let id = 0;

  for (let load = 1 - DAYS_KEPT;; load++) {
    const time = START + load * DAY;
    const length = Math.round(READINGS_PER_DAY * random.between(0.95, 1.05));
    const batch = BigInt(500 + load);
    const added = Array.from({ length }, () => reading(random, ++id, time, batch));
    const isKept = ({ properties }: SnapshotNode): boolean =>
      Number(batch - (properties.batch as bigint)) < DAYS_KEPT;
    readings = [...readings.filter(isKept), ...added];
    relationships = [
      ...relationships,
      ...added.map((it) => relationship(random.pick(installed), "MEASURED", it)),
    ].slice(-readings.length);
    if (load < 0) continue;

    const sensors = installed.map((sensor) => ({
      ...sensor,
      properties: {
        ...sensor.properties,
        last_seen: datetime(time - random.skewed(HOUR)),
        loaded_at: new Date(time).toISOString(),
      },
    }));
    const snapshot = { nodes: [...sensors, ...readings], relationships, constraints: CONSTRAINTS };
    yield { name: `load ${load}`, time, snapshot };
  }
}

function reading(random: Random, id: number, loaded: number, batch: bigint): SnapshotNode {
  const taken = loaded - random.between(HOUR, DAY);
  return node("Reading", id, {
    taken_at: datetime(taken),
    received_ms: BigInt(Math.round(taken + random.skewed(2000))),
    batch,
    temperature: rounded(random.between(8, 16) + random.between(4, 12)),
    humidity: rounded(random.between(35, 70)),
    quality: random.weighted({ measured: 85, estimated: 12, suspect: 3 }),
  });
}
