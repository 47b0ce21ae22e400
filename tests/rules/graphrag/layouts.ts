// A small graph in the shape of each framework: 25 chunks, each about two people and their firm.

const PEOPLE = `WITH split('Ana Boris Chen Dara Emil Farah Goran Hugo Ivo Jun', ' ') AS first,
  split('Rivera Okafor Lindqvist Tanaka Moreau Petrov Haddad', ' ') AS last,
  ['Harbour Labs', 'Northgate Bank', 'Quill Press', 'Meridian Rail', 'Oakfield Clinic'] AS firms
UNWIND range(0, 24) AS i
WITH i, firms[i % 5] AS firm, [k IN [2 * i, 2 * i + 1] | first[k % 10] + ' ' + last[k % 7]] AS names`;

interface Shape {
  /** Labels, with the one that the model names first. */
  chunk: string;
  entity: string;
  /** The link from the chunk `c` to the entity `e`. */
  mentions: string;
  name: string;
  /** The link from `c` to the document `d`, and the document's labels. */
  document?: [link: string, labels: string];
  ofChunks?: string;
  ofEntities?: string;
  /** What else the framework writes. */
  more?: string;
}

/** The shapes, by the name of their layout. */
export const SHAPES: Record<string, Shape> = {
  "neo4j-graphrag": {
    chunk: "Chunk:__KGBuilder__",
    entity: "__Entity__:__KGBuilder__",
    mentions: "<-[:FROM_CHUNK]-",
    name: "name",
    document: ["-[:FROM_DOCUMENT]->", "Document:__KGBuilder__"],
    ofChunks: "embedding",
  },
  microsoft: {
    chunk: "__Chunk__",
    entity: "__Entity__",
    mentions: "-[:HAS_ENTITY]->",
    name: "name",
    document: ["-[:PART_OF]->", "__Document__"],
    ofEntities: "description_embedding",
  },
  langchain: { chunk: "Document", entity: "__Entity__", mentions: "-[:MENTIONS]->", name: "id" },
  llamaindex: {
    chunk: "Chunk:__Node__",
    entity: "__Entity__:__Node__:entity",
    mentions: "-[:MENTIONS]->",
    name: "name",
    ofChunks: "embedding",
    ofEntities: "embedding",
    more: `MATCH (c:Chunk) MERGE (d:Chunk:__Node__ {id: 'doc' + id(c) % 2})
      CREATE (c)-[:SOURCE]->(d)`,
  },
  graphiti: {
    chunk: "Episodic",
    entity: "Entity",
    mentions: "-[:MENTIONS]->",
    name: "name",
    ofEntities: "name_embedding",
    more: "CREATE (s:Saga) WITH s MATCH (c:Episodic) CREATE (s)-[:HAS_EPISODE]->(c)",
  },
};

/** The statements that write a clean graph. */
export function cleanGraph(shape: Shape): string[] {
  const { chunk, entity, mentions, name, document } = shape;
  return [
    `${PEOPLE}
    MERGE (o:${entity}:Organization {${name}: firm})
    CREATE (a:${entity}:Person {${name}: names[0]})-[:WORKS_AT]->(o)
    CREATE (b:${entity}:Person {${name}: names[1]})-[:KNOWS]->(a)
    CREATE (c:${chunk} {text: names[0] + ' works at ' + firm + ', says ' + names[1] + '.'})
    FOREACH (e IN [a, b, o] | CREATE (c)${mentions}(e))`,
    ...document
      ? [`CREATE (d:${document[1]}) WITH d MATCH (c:${chunk}) CREATE (c)${document[0]}(d)`]
      : [],
    ...embedding(shape),
    ...shape.more ? [shape.more] : [],
  ];
}

function embedding({ chunk, entity, ofChunks, ofEntities }: Shape): string[] {
  return [[chunk, ofChunks], [entity, ofEntities]].filter(([, property]) => property)
    .map(([labels, property]) =>
      `MATCH (n:${labels}) WHERE NOT (n)<-[:SOURCE]-() SET n.${property} = [0.5, rand(), rand()]`
    );
}

/** The statements that plant one defect of each kind that the shape can have. */
export function defects(shape: Shape): string[] {
  const { chunk, entity, mentions, name, document, ofChunks, ofEntities } = shape;
  const person = (called: string) => `${entity}:Person {${name}: '${called}'}`;
  const zero = (labels: string, property?: string) =>
    property
      ? [`MATCH (n:${labels}) WHERE n.${property} IS NOT NULL
      WITH n LIMIT 1 SET n.${property} = [0.0, 0.0, 0.0]`]
      : [];
  return [
    `MATCH (c:${chunk})${mentions}(:${person("Ana Rivera")})-[:WORKS_AT]->(o)
    CREATE (c)${mentions}(:${person("RIVERA")})-[:WORKS_AT]->(o)
    CREATE (c)${mentions}(:${person("chen  lindqvist.")})
    CREATE (:${person("Uma Nowhere")})-[:ONCE_MET]->(o)`,
    ...document ? [`CREATE (:${document[1]})`] : [],
    ...embedding(shape),
    ...zero(chunk, ofChunks),
    ...zero(entity, ofEntities),
  ];
}
