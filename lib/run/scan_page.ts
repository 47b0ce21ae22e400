import { readOutline } from "../graph/profile/outline.ts";
import { renderScanHtml } from "../report/html/scan.ts";
import type { Scan } from "../scan/scan.ts";
import type { Access } from "./access.ts";
import { withGraph } from "./graph.ts";
import type { Workspace } from "./workspace.ts";

/** The page of a scan that has just ended, with a map of its graph. */
export async function scanPage(workspace: Workspace, access: Access, scan: Scan): Promise<string> {
  const outline = await withGraph(workspace, access, readOutline);
  return await renderScanHtml(scan, outline, new Date());
}
