import { type OnProgress, watched } from "../graph/progress.ts";
import type { DatabaseIdentity } from "../results/results.ts";
import type { Graph } from "../graph/graph.ts";
import type { Session } from "../checks/session.ts";
import { type Access, withSession } from "./access.ts";
import type { Workspace } from "./workspace.ts";

/** How work on a whole graph is directed. */
export interface GraphAccess extends Access {
  /** Called as queries are asked for, and as they end. */
  onProgress?: OnProgress;
}

/** Does some work on a profile's graph, outside any check. */
export function withGraph<T>(
  workspace: Workspace,
  access: GraphAccess,
  work: (graph: Graph, identity: DatabaseIdentity, session: Session) => Promise<T>,
): Promise<T> {
  return withSession(workspace, access, async (session) => {
    const planner = await session.planner();
    const { identity } = (await session.graphLink()).probe;
    return await work(watched(planner.graph(), access.onProgress), identity, session);
  });
}
