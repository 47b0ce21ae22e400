import assert from "node:assert/strict";
import { mapValues } from "../../lib/values/value.ts";
import { scratchProject } from "../support/cli.ts";
import { type ScratchNeo4j, scratchNeo4j } from "../support/neo4j.ts";
import { clinic } from "./graphs/clinic.ts";
import { type Domain, loadCsv } from "./graphs/domain.ts";
import { films } from "./graphs/films.ts";
import { wholesale } from "./graphs/wholesale.ts";
import {
  assertFailsAsFound,
  assertGuardsCountAsFound,
  brokenChecks,
  scanOf,
  summaries,
} from "./scanning.ts";

const ANOMALIES = "nothing-moves-oddly";

function emptyGraph({ indexes }: Domain) {
  return scratchNeo4j(
    ...indexes.map((it) => it.replace(/(\w+)\((\w+)\)/, "CREATE INDEX FOR (n:$1) ON (n.$2)")),
  );
}

// Each fault, with the drafted check that must fail on it.
function faultsOf({ tables, load, weak: { label, number, text, type }, guards }: Domain) {
  const half = mapValues(tables(1), (rows) => rows.slice(0, rows.length / 2));
  const after = (cypher: string) => async (db: ScratchNeo4j) => {
    await loadCsv(db, tables(1), load);
    await db.run(cypher);
  };
  const loadTwice = async (db: ScratchNeo4j) => {
    await loadCsv(db, tables(1), load);
    await loadCsv(db, tables(1), load);
  };
  const copyEdges =
    `MATCH (a)-[r:${type}]->(b) WITH * LIMIT 3 CREATE (a)-[s:${type}]->(b) SET s = properties(r)`;
  return [
    { name: "a load run twice", guard: guards.key, load: loadTwice },
    { name: "duplicate edges", guard: guards.repeats, load: after(copyEdges) },
    {
      name: "a load that stopped halfway",
      guard: ANOMALIES,
      load: (db: ScratchNeo4j) => loadCsv(db, half, load),
    },
    {
      name: "half the relationships missing",
      guard: ANOMALIES,
      load: after(
        "MATCH ()-[r]->() WITH type(r) AS type, collect(r) AS rels " +
          "UNWIND rels[..size(rels) / 2] AS r DELETE r",
      ),
    },
    {
      name: "numbers turned to text",
      guard: guards.number,
      load: after(`MATCH (n:${label}) SET n.${number} = toString(n.${number})`),
    },
    {
      name: "NULL strings",
      guard: guards.text,
      load: after(`MATCH (n:${label}) WITH n LIMIT 2 SET n.${text} = 'NULL'`),
    },
    { name: "an empty database", guard: ANOMALIES, load: () => Promise.resolve() },
  ];
}

for (const domain of [wholesale, clinic, films]) {
  Deno.test(`scan finds each defect in the damaged ${domain.name}, and its draft fails`, async () => {
    await using db = await emptyGraph(domain);
    const tables = domain.tables(1);
    const careless = domain.damage(tables);
    await loadCsv(db, tables, { ...domain.load, ...careless });
    await using project = await scratchProject({}, db);
    const { findings } = await scanOf(project, "draft.yml");
    const defects = findings.filter(({ kind }) => kind !== "personal_data");
    assert.deepEqual(summaries(defects), domain.planted.toSorted());
    assert.ok(findings.every(({ examples }) => examples.length > 0));
    assertFailsAsFound(await brokenChecks(project, "draft.yml"), findings);
    await assertGuardsCountAsFound(project, "draft.yml");
  });

  Deno.test(`scan is quiet on the clean ${domain.name}, and its draft guards it`, async (t) => {
    await using db = await emptyGraph(domain);
    await loadCsv(db, domain.tables(1), domain.load);
    await using project = await scratchProject({}, db);
    const { findings } = await scanOf(project, "draft.yml", { all: true });
    const listed = findings.filter((it) =>
      it.kind === "personal_data" || it.confidence !== "doubtful"
    );
    assert.deepEqual(
      summaries(listed).map((it) => it.replace(/ \d+$/, "")),
      domain.personal.map((place) => `personal_data ${place}`),
    );
    const brokenAfter = async (load: (db: ScratchNeo4j) => Promise<void>) => {
      await db.run("MATCH (n) DETACH DELETE n");
      await load(db);
      return await brokenChecks(project, "draft.yml");
    };
    // With no history of growth, a jump of a fifth is for the anomalies check alone to ask about.
    for (
      const [name, scale, alarms] of [["a reload", 1, []], ["a jump of 20%", 1.2, [ANOMALIES]]] as [
        string,
        number,
        string[],
      ][]
    ) {
      await t.step(`its rules pass ${name}`, async () => {
        const broken = await brokenAfter((db) => loadCsv(db, domain.tables(scale), domain.load));
        assert.deepEqual(broken.map(({ id }) => id).filter((id) => !alarms.includes(id)), []);
      });
    }
    for (const { name, guard, load } of faultsOf(domain)) {
      await t.step(`${guard} fails ${name}`, async () => {
        const broken = await brokenAfter(load);
        assert.equal(broken.find(({ id }) => id === guard)?.verdict, "fail");
      });
    }
  });
}
