import { fail } from "../../values/problem.ts";
import { quote } from "../../values/text.ts";

/** A row of `SHOW USER PRIVILEGES`. */
export interface Privilege {
  access: string;
  action: string;
  resource: string;
  graph: string;
  segment: string;
  role: string;
}

// Listing what is harmless means that an action added by a later server counts as a write.
const HARMLESS = /^(access|match|read|traverse|execute|load|show_\w+)$/;

/** Refuses an account from which data in `database` is hidden, or one that could change it. */
export function verifyPrivileges(
  privileges: Privilege[],
  database: { name: string; isHome: boolean },
  allowWriteAccess: boolean,
): void {
  const here = privileges.filter(({ graph }) =>
    graph === "*" || graph.toLowerCase() === database.name.toLowerCase() ||
    (database.isHome && /^(HOME|DEFAULT)$/.test(graph))
  );
  const granted = here.filter(({ access }) => access === "GRANTED");
  const denied = here.filter(({ access }) => access === "DENIED");
  verifySeesAll(granted, denied);
  const writesDenied = denied.some(({ action }) => action === "write");
  const write = granted.find(({ action }) =>
    !HARMLESS.test(action) &&
    !(writesDenied && /^(write|merge|\w+_(element|label|property))$/.test(action))
  );
  if (!write || allowWriteAccess) return;
  fail(
    "neo4j.credential_not_read_only",
    `The account can change the database: role ${quote(write.role)} grants ${quote(write.action)}`,
    "Use an account that only reads, such as one with the reader role. If there is none, add " +
      '"allow_write_access: true" to the profile; queries still run in read mode.',
  );
}

// The server hides what is denied without a word, so checks would pass or fail on part of the data.
function verifySeesAll(granted: Privilege[], denied: Privilege[]): void {
  const denial = denied.find(({ action }) => /^(match|read|traverse)$/.test(action));
  const unseen = ["NODE(*)", "RELATIONSHIP(*)"].find((all) => {
    const on = granted.filter(({ segment }) => segment === all);
    const finds = on.some(({ action }) => action === "traverse" || action === "match");
    const reads = on.some(({ action, resource }) =>
      (action === "read" || action === "match") && resource === "all_properties"
    );
    return !finds || !reads;
  });
  if (!denial && !unseen) return;
  fail(
    "engine.target_inventory_unavailable",
    denial
      ? `Data is hidden from the account: role ${quote(denial.role)} denies ` +
        `${quote(denial.action)} on ${quote(denial.segment)}`
      : `Data is hidden from the account: it may not read all of ${unseen}`,
    "Use an account with GRANT MATCH {*} ON GRAPH … ELEMENTS * and no read denial.",
  );
}
