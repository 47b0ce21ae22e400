import { testRule } from "../../support/rules.ts";

testRule("no_orphans", "{ label: A }", [
  {
    name: "takes any relationship either way",
    seed: "(:A)-[:R]->(), (:A)<-[:S]-(), (a:A)-[:R]->(a), (:A)",
    bad: 1,
    population: 4,
  },
  {
    name: "narrows by type, direction and far label",
    seed: "(:A)-[:R]->(:B), (:A)<-[:R]-(:B), (:A)-[:S]->(:B), (:A)-[:R]->(:C)",
    with: "{ label: A, rel_type: R, to_label: B, direction: out }",
    bad: 3,
  },
  {
    name: "fails on a type that has vanished",
    seed: "(:A)-[:R]->()",
    with: "{ label: A, rel_type: GONE }",
    bad: 1,
  },
]);
