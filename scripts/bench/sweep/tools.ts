import type { Client } from "@modelcontextprotocol/sdk/client";
import { type Entry, timed } from "./entry.ts";
import type { Site } from "./site.ts";

type Input = Record<string, unknown>;

/** Every MCP tool, on a running server. */
export const TOOLS: Entry[] = [
  tool("list_checks"),
  tool("run_suite", () => ({ suite: "library" })),
  tool("get_results"),
  tool("run_checks"),
  tool("run_check", () => ({ name: "entity-described" })),
  tool("explain_failure", () => ({ name: "entity-confidence-type" })),
  tool("list_offenders", () => ({ name: "entity-confidence-type" })),
  tool("check_connection"),
  tool("describe_schema"),
  tool("describe_schema", () => ({ connection: "table" }), ", SQLite"),
  tool("sample_table", () => ({ table: "Chunk" })),
  tool("sample_table", () => ({ table: "entities", connection: "table" }), ", SQLite"),
  tool("run_query", () => ({ query: "MATCH (c:Chunk) RETURN c", limit: 100 })),
  tool("describe_rules"),
  tool("validate_suite", ({ many }) => ({ text: many })),
  tool("try_suite", ({ library }) => ({ text: library })),
  tool("scan"),
  tool("scan", () => ({ draft: true }), ", with a draft"),
  tool("collect", secondPage),
  hclTool("list_checks", {}),
  hclTool("run_check", { name: "entities" }),
];

function tool(name: string, inputOf?: (site: Site) => Input | Promise<Input>, note = ""): Entry {
  return {
    name: `MCP \`${name}\`${note}`,
    async time(site) {
      const input = await inputOf?.(site) ?? {};
      return await timed(() => call(site.inspect, name, input));
    },
  };
}

function hclTool(name: string, input: Input): Entry {
  return {
    name: `MCP \`${name}\`, config.hcl`,
    time: (site) => timed(() => call(site.groundtruth, name, input)),
  };
}

async function call(client: Client, name: string, input: Input): Promise<string> {
  const { isError, content } = await client.callTool({ name, arguments: input });
  const [{ text }] = content as { text: string }[];
  if (isError) throw new Error(text);
  return text;
}

// Tries a suite whose answer has several pages at any size.
async function secondPage(site: Site): Promise<Input> {
  const conformance = Array.from({ length: 500 }, (_, at) => (
    { id: `check-${at}`, check: "completeness", with: { label: "Chunk", property: "uid" } }
  ));
  const answer = await call(site.inspect, "try_suite", { text: JSON.stringify({ conformance }) });
  return { job: JSON.parse(answer).job, page: 2 };
}
