import { type Row, suiteOf } from "../row.ts";

const shop = { graph: { name: "shop", nodes: 1_000_000 }, files: () => ({}) };
const kinds = { graph: { name: "kinds", nodes: 30_000 }, files: () => ({}) };
const library = { graph: { name: "library", nodes: 500_000 }, files: () => ({}) };
const labels = { graph: { name: "labels", nodes: 500_000 }, files: () => ({}) };
const alike = { graph: { name: "alike", nodes: 1000 }, files: () => ({}) };
const sparse = { graph: { name: "sparse", nodes: 2000 }, files: () => ({}) };

const anomalies = {
  files: () => suiteOf({ drift: [{ id: "nothing-moves-oddly", metric: "anomalies", target: {} }] }),
  setup: [["profile"]],
};

/** `profile`, `scan` and the anomalies check, on large graphs and on large schemas. */
export const profileRows: Row[] = [
  { ...shop, name: "profile-1m", args: ["profile"], goal: 5 },
  { ...shop, name: "scan-1m", args: ["scan"] },
  { ...shop, ...anomalies, name: "anomalies-1m", offenders: () => 0 },
  { ...kinds, ...anomalies, name: "anomalies-300-labels", offenders: () => 0 },
  { ...kinds, name: "profile-300-labels", args: ["profile"] },
  { ...kinds, name: "scan-300-labels", args: ["scan"] },
  { ...library, name: "profile-library", args: ["profile"] },
  { ...library, name: "scan-library", args: ["scan"] },
  { ...labels, name: "scan-5000-labels", args: ["scan"], warmUp: { rounds: 1, ms: 0 } },
  { ...alike, name: "scan-alike-keys", args: ["scan"] },
  { ...sparse, name: "profile-16000-names", args: ["profile"], warmUp: { rounds: 1, ms: 0 } },
  {
    ...sparse,
    ...anomalies,
    name: "anomalies-16000-names",
    offenders: () => 0,
    warmUp: { rounds: 1, ms: 0 },
  },
];
