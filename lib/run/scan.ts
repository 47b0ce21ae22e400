import { isAbsolute, parse, relative, resolve } from "node:path";
import { storeFirstBaseline } from "../checks/drift/take_baseline.ts";
import type { ShowOptions } from "../evidence/show.ts";
import type { LoadedSuite } from "../project/suite/load.ts";
import { Coverage } from "../scan/draft/coverage.ts";
import { draftSuites } from "../scan/draft/draft.ts";
import { freeName } from "../scan/draft/outline.ts";
import { isDoubtful, isFinding, isSureDefect } from "../scan/draft/proposal.ts";
import { selectProposals } from "../scan/draft/select.ts";
import { checkDraftPath, draftPath, writeDrafts } from "../scan/draft/write.ts";
import { findingsOf } from "../scan/findings.ts";
import type { Observation } from "../scan/observation.ts";
import { observe } from "../scan/observe.ts";
import type { Scan, Written } from "../scan/scan.ts";
import { fail, GraphcheckError } from "../values/problem.ts";
import { type GraphAccess, withGraph } from "./graph.ts";
import type { Workspace } from "./workspace.ts";

/** How to scan. */
export interface ScanOptions extends GraphAccess, ShowOptions {
  /** Also gives the doubtful findings. */
  all?: boolean;
  /** Also gives the text of a draft, and stores nothing. */
  draft?: boolean;
  /** A draft past this size is made as several suites. By default, near the limit on a file. */
  maxDraftBytes?: number;
  /** Writes the draft to this file, which must not exist, and stores a first baseline. */
  write?: string;
}

/** Finds what looks wrong in a graph, less what the project's approved checks already cover. */
export async function scanGraph(workspace: Workspace, options: ScanOptions): Promise<Scan> {
  const { write, reveal, masked } = options;
  if (write !== undefined) checkDraftPath(write);
  const suites = suitesOf(workspace, options.profile);
  // A suite with a mistake is not run, so it covers nothing.
  const approved = suites.filter(({ problems }) => problems.length === 0)
    .flatMap(({ suite }) => suite.checks).filter(({ generated }) => !generated);
  return await withGraph(workspace, options, async (graph, database) => {
    const survey = await observe(graph);
    const { profile } = survey;
    const coverage = new Coverage(approved, survey.labels);
    const found = survey.observations.filter(isFinding);
    const uncovered = found.filter((it) => !coverage.covers(it));
    const shown = options.all ? uncovered : uncovered.filter((it) => !isDoubtful(it));
    const scan: Scan = {
      database,
      nodes: profile.nodes,
      relationships: profile.relationships,
      ...survey.pack && { layout: survey.pack.layout },
      findings: await findingsOf(graph, shown, { reveal, masked }),
      doubtful: uncovered.length - shown.length,
      covered: found.length - uncovered.length,
    };
    if (write === undefined && !options.draft) return scan;

    if (profile.nodes === 0) {
      const fix = "Load the data first, or check which database the profile names.";
      fail("scan.nothing_to_draft", "The database is empty, so there is nothing to check", fix);
    }
    const selection = selectProposals(graph.catalog, survey);
    const drafts = draftSuites(selection, {
      proposals: selection.proposals.filter((it) => !coverage.covers(it)),
      maxBytes: options.maxDraftBytes,
      anomaliesCheck: !coverage.watchesAnomalies,
      suiteId: (index) => idIfTaken(draftPath(write ?? "draft.yml", index), suites),
    });
    if (write === undefined) return { ...scan, drafts };

    const baseline = await storeFirstBaseline(workspace.artifactsDir, graph, profile, database);
    const paths = writeDrafts(write, drafts);
    const drafted = new Set<Observation>(selection.proposals);
    const unchecked = uncovered.filter((it) => isSureDefect(it) && !drafted.has(it)).length;
    const written = { paths, unchecked, baseline, ...misplacement(write, workspace) };
    return { ...scan, drafts, written };
  });
}

// A project may have no checks folder until its first draft makes one.
function suitesOf(workspace: Workspace, profile?: string): LoadedSuite[] {
  try {
    return workspace.suites({ profile, purpose: "list" });
  } catch (error) {
    if (error instanceof GraphcheckError && error.code === "run.checks_missing") return [];
    throw error;
  }
}

// A suite's id is its file's name, unless it says otherwise.
function idIfTaken(path: string, suites: LoadedSuite[]): string | undefined {
  const { name } = parse(path);
  const id = freeName(name, (id) => suites.some(({ suite }) => suite.id === id));
  return id === name ? undefined : id;
}

function misplacement(path: string, { checksDir }: Workspace): Pick<Written, "misplaced"> {
  if (checksDir === undefined) return { misplaced: {} };
  const within = relative(checksDir, resolve(path));
  const isFound = !within.startsWith("..") && !isAbsolute(within) && /\.ya?ml$/i.test(path);
  return isFound ? {} : { misplaced: { checksDir } };
}
