import type { Row } from "./row.ts";
import { adoptionRows } from "./rows/adoption.ts";
import { agentRows } from "./rows/agent.ts";
import { hclRows } from "./rows/hcl.ts";
import { lastLoadRows } from "./rows/last_load.ts";
import { libraryRows } from "./rows/library.ts";
import { manyChecksRows } from "./rows/many_checks.ts";
import { packsRows } from "./rows/packs.ts";
import { pairsRows } from "./rows/pairs.ts";
import { pathsRows } from "./rows/paths.ts";
import { profileRows } from "./rows/profile.ts";
import { shopRows } from "./rows/shop.ts";

/** Every row. To add some, write a file in rows/ and list it here. */
export const ROWS: Row[] = [
  ...shopRows,
  ...agentRows,
  ...libraryRows,
  ...lastLoadRows,
  ...pairsRows,
  ...pathsRows,
  ...adoptionRows,
  ...profileRows,
  ...manyChecksRows,
  ...hclRows,
  ...packsRows,
];
