import { DAY } from "../clock.ts";
import { START, type Version } from "../history.ts";
import type { Random } from "../random.ts";
import type { SnapshotNode, SnapshotRelationship } from "../snapshot.ts";
import { date, datetime, node, relationship, rounded, word } from "./parts.ts";

const ORDERS_PER_CUSTOMER = 4;
const CONSTRAINTS = [{ label: "Customer", unique: "id" }, { label: "Order", unique: "id" }];

/** How a shop grows. */
export interface Growth {
  /** In the first version. */
  customers: number;
  /** The share by which a load adds to it, give or take a quarter. */
  rate: number;
  daysBetweenLoads: number;
}

/** A shop to which each load adds customers and orders, and in which nothing else changes. */
export function* shop(random: Random, growth: Growth): Generator<Version> {
  const customers: SnapshotNode[] = [];
  const orders: SnapshotNode[] = [];
  const relationships: SnapshotRelationship[] = [];
  const interval = growth.daysBetweenLoads * DAY;

  for (let load = 0;; load++) {
    const time = START + load * interval;
    // The first version holds what earlier loads of the same size would have brought.
    const span = load === 0 ? interval / growth.rate : interval;
    const added = load === 0
      ? growth.customers
      : Math.round(customers.length * growth.rate * random.between(0.75, 1.25));
    for (let step = 0; step < added; step++) {
      const joined = time - span * (1 - step / added);
      customers.push(customer(random, customers.length + 1, joined));
      for (let count = 0; count < ORDERS_PER_CUSTOMER; count++) {
        const placed = order(random, orders.length + 1, joined + random.between(0, span / added));
        const buyer = count === 0 ? customers.at(-1)! : random.pick(customers);
        orders.push(placed);
        relationships.push(relationship(buyer, "PLACED", placed));
      }
    }
    const nodes = [...customers, ...orders];
    const snapshot = { nodes, relationships: [...relationships], constraints: CONSTRAINTS };
    yield { name: `load ${load}`, time, snapshot };
  }
}

function customer(random: Random, id: number, joined: number): SnapshotNode {
  const first = word(random);
  const last = word(random);
  return node("Customer", id, {
    name: `${first} ${last}`,
    email: `${first}.${last}${id}@example.com`.toLowerCase(),
    country: random.weighted({ DE: 40, FR: 25, NL: 15, ES: 10, PL: 7, PT: 2.7, IS: 0.3 }),
    joined: date(joined),
    newsletter: random.chance(0.35),
    ...random.chance(0.2) && { company: `${word(random)} Ltd` },
  });
}

function order(random: Random, id: number, placed: number): SnapshotNode {
  return node("Order", id, {
    placed_at: datetime(placed),
    status: random.weighted({ delivered: 62, paid: 25, returned: 8, cancelled: 5 }),
    total: rounded(random.skewed(48)),
    weight: rounded(random.skewed(1.5)),
    items: BigInt(Math.ceil(random.skewed(2))),
    ...random.chance(0.6) && { street: `${word(random)} Road ${random.integer(1, 200)}` },
  });
}
