import { type Row, suiteFile } from "../row.ts";

/** A graph unlike the shop, on which no constraint settles anything and one check mostly fails. */
export const libraryRows: Row[] = [{
  name: "library",
  graph: { name: "library", nodes: 500_000 },
  files: () => suiteFile("library.yml"),
  goal: 4,
}];
