import { createHash } from "node:crypto";
import { parse as parsePath } from "node:path";
import type { Problem } from "../../values/problem.ts";
import { formatCount, quote } from "../../values/text.ts";
import type { Suite } from "../../project/definitions.ts";
import type { Alerting, HclCheck } from "../definitions.ts";
import type { Variables } from "../../project/variables.ts";
import { readAlerting, requireNotifier } from "./alerting.ts";
import { readCheck } from "./check.ts";
import { type Connections, readConnections, unknownConnection } from "./connections.ts";
import { Document } from "../syntax/document.ts";
import { LIMIT_EXCEEDED, MAX_CHECKS } from "../syntax/limits.ts";
import { parseHcl } from "../syntax/parse.ts";
import { inFileOrder, Reader } from "./reader.ts";
import { readSettings, SETTINGS, type Settings } from "./settings.ts";
import { reportStrays } from "./strays.ts";
import { type Block, HclFault } from "../syntax/syntax.ts";

/** A loaded config.hcl. */
export interface HclConfig {
  /** Named after the file, with the checks in its order. */
  suite: Omit<Suite, "checks"> & { checks: HclCheck[] };
  connections: Connections;
  alerting: Alerting;
  /** While there is one, the connections may be used but the suite may not. */
  problems: Problem[];
  /** Mistakes that leave the rest of the file usable. */
  warnings: Problem[];
}

/**
 * Loads the text of a config.hcl. If it is not HCL, or is past a limit, throws all its problems.
 * `file` is its name in results and messages, and `folder` is where it is.
 */
export async function loadHcl(
  text: string,
  file: string,
  folder: string,
  variables?: Variables,
): Promise<HclConfig> {
  const reader = new Reader(new Document(file, text, variables));
  const { root, faults } = parseHcl(reader.document.text);
  for (const fault of faults) reader.report(fault);
  reportStrays(reader, root);
  const { check = [], connection = [], defaults = [] } = Object.groupBy(
    root.blocks,
    ({ type }) => type,
  );
  const connections = readConnections(reader, connection, folder);
  const alerting = readAlerting(reader, root);
  const inherited = defaults.reduce((earlier: Settings, block) => {
    reader.labelled(block);
    reader.only(block, SETTINGS);
    return readSettings(reader, block, earlier);
  }, {});
  const id = parsePath(file).name;
  const checks = await readChecks(reader, check, id, inherited, connections, alerting);
  if (faults.length > 0) reader.giveUp();
  const sha = createHash("sha256").update(text).digest("hex");
  const problems = inFileOrder(reader.problems);
  const warnings = inFileOrder(reader.warnings);
  return { suite: { id, file, sha, checks }, connections, alerting, problems, warnings };
}

async function readChecks(
  reader: Reader,
  blocks: Block[],
  suiteId: string,
  inherited: Settings,
  { names, providerOf }: Connections,
  alerting: Alerting,
): Promise<HclCheck[]> {
  const checks = new Map<string, HclCheck>();
  for (const block of blocks) {
    const settings = readSettings(reader, block, inherited);
    const { name: connection = names[0], at = block.at } = settings.on ?? {};
    if (reader.takesWarnings && !names.includes(connection)) {
      reader.warn(unknownConnection(connection, names, at));
    }
    if (settings.onFail) requireNotifier(reader, settings.onFail, alerting);
    for (const check of await readCheck(reader, block, suiteId, settings)) {
      if (checks.has(check.id)) {
        const message = `Two checks are named ${quote(check.id)}`;
        reader.report(new HclFault(block.at, message, "Rename or remove one of them."));
      }
      checks.set(check.id, { ...check, connection, provider: providerOf(connection) });
      if (checks.size > MAX_CHECKS) {
        const message = `The file has more than ${formatCount(MAX_CHECKS)} checks`;
        reader.report(new HclFault(block.at, message, "Split it.", LIMIT_EXCEEDED));
      }
    }
  }
  return [...checks.values()];
}
