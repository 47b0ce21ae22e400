import { testRule } from "../../support/rules.ts";

testRule("partial_name_duplicates", "{ entity_label: E }", [
  {
    name: "shows the short name beside the full one",
    seed: `(a:E {name: 'RIVERA'})-[:AT]->(o:E {name: 'ACME'})-[:HIRED]->(:E {name: 'Sam Rivera'}),
      (:E {name: 'Ana Rivera'})-[:AT]->(:E {name: 'INITECH'}), (:E), (a)-[:IS]->(a)`,
    bad: 1,
    population: 5,
    ownRows: 5,
    values: [["RIVERA", "Sam Rivera"]],
  },
  {
    name: "passes two that only a chunk has in common",
    seed: `(c:Chunk)-[:HAS]->(:E {name: 'RIVERA'})-[:AT]->(:E {name: 'ACME'}),
      (c)-[:HAS]->(:E {name: 'SAM RIVERA'})`,
    bad: 0,
  },
  {
    name: "errors where no entity has a neighbour",
    seed: "(:E {name: 'RIVERA'}), (:E {name: 'SAM RIVERA'})",
    error: "engine.nothing_examined",
  },
]);
