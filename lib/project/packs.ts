import { createHash } from "node:crypto";
import * as z from "zod";
import type { Problem } from "../values/problem.ts";
import { GRAPHRAG_RULES, missingPart } from "../rules/graphrag/index.ts";
import { modelSchema, PACK } from "../rules/graphrag/model.ts";
import {
  NEAR_DUPLICATE_OPTIONS,
  nearDuplicateEntities,
} from "../rules/graphrag/near_duplicate_entities.ts";
import { partialNameDuplicates } from "../rules/graphrag/partial_name_duplicates.ts";
import { flag } from "../rules/options.ts";
import type { Rule } from "../rules/rule.ts";
import type { ValueMap } from "../values/value.ts";
import type { ConformanceCheck, Project } from "./definitions.ts";
import type { YamlFile } from "./yaml/file.ts";

const level = z.enum(["error", "warn", "skip"]);

const graphrag = z.lazy(() =>
  z.strictObject({
    enabled: flag.default(true),
    model: modelSchema.nullish(),
    checks: z.strictObject(
      Object.fromEntries(GRAPHRAG_RULES.map(({ name }) => [name, level.optional()])),
    ).nullish(),
    near_duplicate_entities: z.strictObject(NEAR_DUPLICATE_OPTIONS).prefault({}),
  })
);

/** `packs` in graphcheck.yml. */
export const packsSchema = z.strictObject({ graphrag: graphrag.nullish() }).nullish();

/** The keys that the checks of each pack inherit, and the suites that the packs add. */
export function loadPacks(
  written: z.output<typeof packsSchema>,
  file: YamlFile,
): Pick<Project, "packs" | "packSuites"> {
  const settings = written?.graphrag;
  return {
    packs: settings?.model ? { [PACK]: settings.model as ValueMap } : {},
    packSuites: settings?.enabled ? [implicitSuite(settings, file)] : [],
  };
}

function implicitSuite(
  settings: z.output<typeof graphrag>,
  file: YamlFile,
): Project["packSuites"][0] {
  const source = { file: file.file, line: file.line(["packs", PACK]) };
  const sha = createHash("sha256").update(JSON.stringify(settings)).digest("hex");
  const suite = { id: PACK, file: file.file, sha };
  const { model } = settings;
  if (!model) {
    const problem: Problem = {
      code: "suite.missing_key",
      message: `The ${PACK} pack is enabled, but no "model" is configured`,
      fix: 'Add the "model" that "graphcheck init --pack graphrag" shows, or set "enabled: false".',
      at: { ...source, column: 1 },
    };
    return { suite: { ...suite, checks: [] }, problems: [problem] };
  }
  const levelOf = (rule: Rule): z.output<typeof level> =>
    settings.checks?.[rule.name] ?? (rule === partialNameDuplicates ? "skip" : "error");
  const wanted = GRAPHRAG_RULES.filter((rule) => levelOf(rule) !== "skip");
  // A check that was asked for by name is not left out in silence.
  const problems = wanted.filter((rule) => settings.checks?.[rule.name] && missingPart(rule, model))
    .map((rule): Problem => ({
      code: "suite.missing_key",
      message: `The check "${rule.name}" needs "${missingPart(rule, model)}" in the pack's model`,
      fix: 'Add it, or take the check out of "checks".',
      at: { ...source, column: 1 },
    }));
  const checks = wanted.filter((rule) => !missingPart(rule, model)).map((
    rule,
  ): ConformanceCheck => ({
    kind: "conformance",
    pattern: "conformance",
    id: rule.name,
    suiteId: PACK,
    severity: levelOf(rule) === "warn" ? "warn" : "error",
    tags: [PACK],
    provenance: null,
    generated: false,
    allowEmpty: false,
    source,
    rule,
    options: rule.options().parse({
      ...model,
      ...rule === nearDuplicateEntities && settings.near_duplicate_entities,
    }, { jitless: true }),
    waive: [],
  }));
  return { suite: { ...suite, checks }, problems };
}
