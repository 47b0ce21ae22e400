import type { Row } from "../row.ts";

const shop = { graph: { name: "shop", nodes: 1_000_000 }, files: () => ({}) };
const kinds = { graph: { name: "kinds", nodes: 30_000 }, files: () => ({}) };

/** `profile` and `scan`, on a large graph and on a large schema. GraphCheck has no `scan`. */
export const profileRows: Row[] = [
  { ...shop, name: "profile-1m", args: ["profile"], goal: 5 },
  { ...shop, name: "scan-1m", args: ["scan"] },
  { ...kinds, name: "profile-300-labels", args: ["profile"] },
  { ...kinds, name: "scan-300-labels", args: ["scan"] },
];
