// What the sweep's projects check, apart from the suites that other benchmarks share.
import { DatabaseSync } from "node:sqlite";

/** A model of the `library` graph, with a variable. */
export const MODEL = `
vars: { origin: model }
model:
  nodes:
    Document:
      key: [uid]
      properties:
        title: string
        pages: { type: integer, min: 1 }
        url: { type: string, format: 'https://[^ ]+' }
        language: { type: string, in: [en, de, ja] }
      assert:
        indexed-after-fetching: n.indexed_at >= n.fetched_at
    Chunk:
      key: [uid]
      properties: { text: string, position: integer, tokens: integer }
    Entity:
      key: [rank]
      properties:
        name: string
        confidence: { type: float, where: n.origin = $origin }
  relationships:
    PART_OF: { from: Chunk, to: Document, per_from: 1 }
    MENTIONS: { from: Chunk, to: Entity }
`;

/** The one check that watches the whole graph. */
export const ANOMALIES = "drift: [{ id: nothing-moves-oddly, metric: anomalies, target: {} }]\n";

/** A model of the table that {@linkcode writeDatabase} makes. */
export const TABLES = `
model:
  tables:
    entities:
      key: [rank]
      properties:
        rank: integer
        uid: { type: string, unique: true, format: 'ent-[0-9]+' }
        origin: { type: string, in: [model, import, editor] }
        confidence: { type: number, min: 0, max: 0.98 }
`;

/** Compares the graph's entities with that table. */
export const RECONCILE = `
competency:
  - id: entities-arrived
    question: Is every entity in the graph?
    query: MATCH (e:Entity) RETURN e.rank AS rank, e.origin AS origin
    expect:
      same_as: { profile: table, query: "SELECT rank, origin FROM entities", key: [rank] }
`;

/** A config.hcl that reads every row of that table. */
export const HCL = `
connection "sqlite" "table" { dsn = "sqlite:entities.db" }
check "entities" {
  query = "SELECT * FROM entities"
  validate {
    column "uid" { unique = true }
    column "origin" { allowed = ["model", "import", "editor"] }
  }
}
`;

/** Writes a SQLite file with a row for each entity of a `library` graph of this many nodes. */
export function writeDatabase(file: string, nodes: number): void {
  using db = new DatabaseSync(file);
  db.exec(`
    CREATE TABLE entities (rank INTEGER PRIMARY KEY, uid TEXT, origin TEXT, confidence REAL);
    WITH RECURSIVE c(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM c WHERE i < ${nodes} / 2 - 1)
    INSERT INTO entities
    SELECT i, 'ent-' || i, CASE i % 4 WHEN 2 THEN 'import' WHEN 3 THEN 'editor' ELSE 'model' END,
      i % 100 / 100.0
    FROM c`);
}
