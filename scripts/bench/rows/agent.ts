import { type Row, suiteFile } from "../row.ts";

const graph = { name: "shop", nodes: 1_000_000 };

function toolRow(name: string, args: Record<string, unknown> = {}): Row {
  const params = { name, arguments: args };
  return {
    name: `mcp-${name.replaceAll("_", "-")}`,
    graph,
    files: () => suiteFile("shop.yml"),
    args: ["mcp", "serve", "--inspect"],
    request: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params }),
  };
}

/** One inspection tool each, from the start of the process, so with a connection still to make. */
export const agentRows: Row[] = [
  toolRow("describe_schema"),
  toolRow("sample_table", { table: "Order" }),
  toolRow("check_connection"),
];
