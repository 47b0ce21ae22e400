import type { Link } from "../../sources/link.ts";
import { tableDialectOf } from "../../tables/dialects/index.ts";
import { type NotedQuery, TablePlanner } from "../../tables/planner.ts";
import { fail } from "../../values/problem.ts";
import { quote } from "../../values/text.ts";
import type { Session } from "../session.ts";

/** A link lasts for one run, so the checks of a run share a planner, and the next reads the catalog anew. */
const planners = new WeakMap<Link, Promise<TablePlanner>>();

/** The planner of a profile's tables. With a `rehearsal`, it only notes the queries there. */
export async function tablePlannerOf(
  session: Session,
  profile: string | undefined,
  rehearsal?: NotedQuery[],
): Promise<TablePlanner> {
  const { name, provider } = session.connection(profile);
  if (provider === "neo4j") {
    const message = `This needs a SQL database, but profile ${quote(name)} is a graph`;
    fail("engine.invalid_check", message, 'Name the profile that has the table in "profile".');
  }
  const link = await session.link(profile);
  return await planners.getOrInsertComputed(link, async () => {
    const dialect = await tableDialectOf(provider) ??
      fail("engine.invalid_check", `Rules do not run on ${provider}`, "Use a competency check.");
    const limits = session.limits.bind(session);
    return new TablePlanner({ link, dialect, scheduler: session.scheduler, limits, rehearsal });
  });
}
