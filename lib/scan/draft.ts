import { Document, isMap, isScalar, Scalar, visit, type YAMLMap, type YAMLSeq } from "yaml";
import { formatMembers } from "../graph/population.ts";
import { nameWords } from "../evidence/personal.ts";
import { escapeControls, formatCount } from "../values/text.ts";
import type { Observation } from "./observation.ts";

const HEADER =
  ` Drafted by "graphcheck scan". A run skips these checks until a person approves them.
   1. See what they do: graphcheck try <this file>
   2. Delete or change those that are not true of your data.
   3. Approve the rest: delete the line "generated: true".`;

/** A suite that no run will use until it is approved. */
export interface Draft {
  text: string;
  checks: number;
}

/** Drafts a check for each observation. */
export function draftSuite(all: Observation[]): Draft {
  const observations = all.filter(({ assertion }) => assertion);
  const taken = new Set<string>();
  // Several findings of personal data in one label lead to the same check.
  const distinct = Map.groupBy(observations, (it) => it.topic === "personal" ? it.population : it);
  const checks = [...distinct.values()].map((group) => ({
    id: uniqueId(group[0], taken),
    provenance: escapeControls(`scan: ${reasonOf(group)}`),
    ...group[0].assertion!,
  }));
  const competency = checks.filter((check) => "query" in check);
  const document = new Document({
    generated: true,
    conformance: checks.filter((check) => "check" in check),
    ...competency.length > 0 && { competency },
  }, { aliasDuplicateObjects: false, compat: "yaml-1.1" });
  document.commentBefore = HEADER;
  layOut(document);
  return { text: document.toString({ lineWidth: 0 }), checks: checks.length };
}

function reasonOf(group: Observation[]): string {
  const [{ population, basis, topic }] = group;
  if (typeof basis === "string") return basis;
  const some = `${formatCount(basis.offenders.count)} of ${
    formatMembers(basis.population, population)
  }`;
  if (topic !== "personal") return `Found that ${some} ${basis.complaint}.`;
  const places = group.map(({ property }) => property).join(", ");
  return `There is personal data in ${places}. No other kind should arrive.`;
}

function uniqueId({ population, property = "", topic }: Observation, taken: Set<string>): string {
  const parts = [population.name!, topic === "personal" ? "no-new" : property, topic];
  const stem = parts.flatMap(nameWords).join("-");
  let id = stem;
  for (let count = 2; taken.has(id); count++) id = `${stem}-${count}`;
  taken.add(id);
  return id;
}

function layOut(document: Document): void {
  for (const list of ["conformance", "competency"]) {
    (document.get(list) as YAMLSeq<YAMLMap> | undefined)?.items.forEach((check, index) => {
      check.spaceBefore = index > 0;
      const options = check.get("with") ?? check.get("expect");
      if (isMap(options)) options.flow = true;
    });
  }
  visit(document, {
    Scalar(_, scalar, path) {
      const parent = path.at(-1) as { key?: unknown };
      const isQuery = isScalar(parent.key) && parent.key.value === "query";
      if (typeof scalar.value === "string" && !isQuery) scalar.type = styleOf(scalar.value);
    },
  });
}

// Only what starts as a word is left bare, since "010" and "12:30" mean other things unquoted.
function styleOf(text: string): Scalar.Type {
  if (escapeControls(text) !== text) return Scalar.QUOTE_DOUBLE;
  return /^\p{L}[\p{L}\p{N}_ -]*$/u.test(text) ? Scalar.PLAIN : Scalar.QUOTE_SINGLE;
}
