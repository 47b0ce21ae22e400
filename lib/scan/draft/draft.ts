import { Buffer } from "node:buffer";
import { nodes, rels } from "../../graph/population.ts";
import { MAX_FILE_BYTES } from "../../project/read_text.ts";
import { parseSuite } from "../../project/suite/load.ts";
import { fail } from "../../values/problem.ts";
import { quote } from "../../values/text.ts";
import { lift } from "./lift.ts";
import { placeKey, type Proposal } from "./proposal.ts";
import type { Selection } from "./select.ts";
import { shareLines } from "./sharing.ts";
import { draftText } from "./text.ts";

// Leaves room for a person to add to a draft before it reaches the limit on a suite.
const MAX_DRAFT_BYTES = MAX_FILE_BYTES * 0.75;

/** A suite that no run will use until it is approved. */
export interface DraftedSuite {
  /** Its YAML. */
  text: string;
  /** How many checks it makes. */
  checks: number;
}

/** What a project still lacks. */
export interface Wanted {
  proposals: Proposal[];
  anomaliesCheck: boolean;
  /** The most that one suite may hold, if less than a file may. */
  maxBytes?: number;
  /** The id to write into the draft with this index, if its file's name will not do. */
  suiteId(index: number): string | undefined;
}

/** The draft: none if nothing is wanted, and several if one would be too large to load. */
export function draftSuites(selection: Selection, wanted: Wanted): DraftedSuite[] {
  const drafts: DraftedSuite[] = [];
  const draft = (proposals: Proposal[]): void => {
    const outline = lift(selection, proposals);
    outline.nodes = shareLines(
      outline.nodes,
      (name) => selection.namings.has(placeKey(nodes(name))),
    );
    outline.relationships = shareLines(
      outline.relationships,
      (name) => selection.namings.has(placeKey(rels(name))),
    );
    const text = draftText(outline, {
      suite: wanted.suiteId(drafts.length),
      hasAnomaliesCheck: wanted.anomaliesCheck && drafts.length === 0,
    });
    if (Buffer.byteLength(text) <= (wanted.maxBytes ?? MAX_DRAFT_BYTES)) {
      drafts.push({ text, checks: countChecks(text) });
      return;
    }
    if (proposals.length === 1) {
      const message = `A check on ${quote(proposals[0].population.name!)} is too large for a suite`;
      fail("scan.write_failed", message, "Scan without --write, and write the checks by hand.");
    }
    const half = Math.ceil(proposals.length / 2);
    draft(proposals.slice(0, half));
    draft(proposals.slice(half));
  };
  if (wanted.proposals.length > 0 || wanted.anomaliesCheck) draft(wanted.proposals);
  return drafts;
}

// A draft that does not load would stop every run of its project, so it is never handed out.
function countChecks(text: string): number {
  const { suite, problems: [problem] } = parseSuite(text, "draft.yml");
  if (!problem) return suite.checks.length;
  const fix = "Report this as a bug. Until then, scan without --write.";
  fail("scan.write_failed", `The draft would not load. ${problem.message}`, fix);
}
