// No Enterprise server can be run here, so these rows follow Neo4j's documentation of
// SHOW USER PRIVILEGES.
import assert from "node:assert/strict";
import { verifyPrivileges } from "../../../lib/sources/neo4j/privileges.ts";
import { verifyVersion } from "../../../lib/sources/neo4j/probe.ts";

const row = (text) => {
  const [access, action, resource, graph, segment] = text.split(" ");
  return { access, action, resource, graph, segment, role: "custom" };
};
const PUBLIC = [
  "GRANTED execute database * FUNCTION(*)",
  "GRANTED execute database * PROCEDURE(*)",
  "GRANTED access database HOME database",
  "GRANTED load file * ALL",
];
const reads = (
  graph,
) => [
  `GRANTED match all_properties ${graph} NODE(*)`,
  `GRANTED match all_properties ${graph} RELATIONSHIP(*)`,
];
const READER = [
  ...PUBLIC,
  ...reads("*"),
  "GRANTED show_index database * database",
  "GRANTED show_constraint database * database",
];
const WRITES = "neo4j.credential_not_read_only";
const HIDDEN = "engine.target_inventory_unavailable";

for (
  const [name, rows, code, allowWrites = false] of [
    ["the reader role", READER],
    ["a custom role on this database", [...PUBLIC, ...reads("shop")]],
    ["a custom role on the home database", [...PUBLIC, ...reads("HOME")]],
    [
      "traverse and read in place of match",
      ["NODE(*)", "RELATIONSHIP(*)"].flatMap((
        it,
      ) => [`GRANTED traverse graph * ${it}`, `GRANTED read all_properties * ${it}`]),
    ],
    ["a writer of another database", [...READER, "GRANTED write graph other NODE(*)"]],
    ["a writer whose writes are denied", [
      ...READER,
      "GRANTED write graph * NODE(*)",
      "DENIED write graph shop NODE(*)",
    ]],
    ["a writer", [...READER, "GRANTED write graph * NODE(*)"], WRITES],
    [
      "a writer of one property",
      [...READER, "GRANTED set_property property(x) shop NODE(A)"],
      WRITES,
    ],
    ["an administrator", [...READER, "GRANTED dbms_actions database * database"], WRITES],
    ["boosted procedures", [...READER, "GRANTED execute_boosted database * PROCEDURE(*)"], WRITES],
    [
      "a writer with allow_write_access",
      [...READER, "GRANTED write graph * NODE(*)"],
      undefined,
      true,
    ],
    ["a denied property", [...READER, "DENIED read property(ssn) * NODE(*)"], HIDDEN, true],
    ["a denied label", [...READER, "DENIED traverse graph shop NODE(Secret)"], HIDDEN],
    [
      "a reader of one label",
      [...PUBLIC, "GRANTED match all_properties * NODE(A)", reads("*")[1]],
      HIDDEN,
    ],
    ["a reader of another database", [...PUBLIC, ...reads("other")], HIDDEN],
  ]
) {
  Deno.test(`an account with ${name} is ${code ? "refused" : "accepted"}`, () => {
    const verify = () =>
      verifyPrivileges(rows.map(row), { name: "shop", isHome: true }, allowWrites);
    if (code) assert.throws(verify, { code });
    else assert.doesNotThrow(verify);
  });
}

Deno.test("servers before 5.13 are refused", () => {
  for (const version of ["5.13.0", "5.27-aura", "2025.01.0"]) {
    assert.doesNotThrow(() => verifyVersion(version));
  }
  for (const version of ["4.4.40", "5.9.0"]) {
    assert.throws(() => verifyVersion(version), { code: "neo4j.unsupported_version" });
  }
});
