import { dirname, join, resolve } from "node:path";
import * as z from "zod";
import { data, duration, list, text, whole } from "../rules/options.ts";
import type { EngineSettings, Project } from "./definitions.ts";
import { loadPacks, packsSchema } from "./packs.ts";
import { projectFolder } from "./project_folder.ts";
import { readText } from "./read_text.ts";
import { notifySchema, watchSchema, writtenSchedule } from "./watch_settings.ts";
import { YamlFile, type YamlKind } from "./yaml/file.ts";
import { exists } from "../results/paths.ts";

/** The file that marks a project's root. */
export const CONFIG_FILE = "graphcheck.yml";

/** Where runs are stored unless a project says otherwise. */
export const DEFAULT_ARTIFACTS = ".graphcheck";

/** The settings of a project that changes none. */
export const DEFAULT_ENGINE: EngineSettings = {
  concurrency: 2,
  evidenceCap: 50,
  queryTimeoutMs: 300_000,
  resultRowLimit: 100_000,
  allowProcedures: [],
};

const schema = z.strictObject({
  project: z.string(),
  checks: text,
  artifacts: text,
  concurrency: whole(1).default(DEFAULT_ENGINE.concurrency),
  engine: z.strictObject({
    result_row_limit: whole(1).default(DEFAULT_ENGINE.resultRowLimit),
    evidence_cap: whole(1).default(DEFAULT_ENGINE.evidenceCap),
    query_timeout: duration.optional(),
    allow_procedures: list(z.array(text)).default([]),
  }).prefault({}),
  packs: packsSchema,
  watch: watchSchema.optional(),
  notify: notifySchema.default([]),
  generate: data.optional(),
});

/** The nearest folder, from `--project` or else `start` upward, that holds graphcheck.yml. */
export function findRoot(start: string): string | undefined {
  for (let folder = projectFolder(start);; folder = dirname(folder)) {
    if (exists(join(folder, CONFIG_FILE))) return folder;
    if (folder === dirname(folder)) return undefined;
  }
}

/** Reads the graphcheck.yml in `root`. */
export function loadProject(root: string): Project {
  const code = "profile.invalid";
  const source = readText(join(root, CONFIG_FILE), CONFIG_FILE, code);
  const mayBeBlank = ["packs", "generate", "allow_procedures"];
  const kind: YamlKind = {
    code: () => code,
    secret: true,
    mayBeBlank,
    dataKeys: new Set(["generate"]),
  };
  const file = new YamlFile(source, CONFIG_FILE, kind);
  const { project, checks, artifacts, concurrency, engine, packs, watch, notify } = file.readAll(
    schema,
  );
  return {
    root,
    name: project,
    checksDir: resolve(root, checks),
    artifactsDir: resolve(root, artifacts),
    engine: {
      concurrency,
      evidenceCap: engine.evidence_cap,
      queryTimeoutMs: engine.query_timeout ?? DEFAULT_ENGINE.queryTimeoutMs,
      queryTimeoutIsSet: engine.query_timeout !== undefined,
      resultRowLimit: engine.result_row_limit,
      allowProcedures: engine.allow_procedures,
    },
    watch: { every: writtenSchedule(file, ["watch", "every"], watch?.every), notify },
    ...loadPacks(packs, file),
  };
}
