import { COMMANDS } from "./commands.ts";
import type { Entry } from "./entry.ts";
import { LIBRARY_CALLS } from "./library.ts";
import { TOOLS } from "./tools.ts";

/** All that the sweep times. */
export const ENTRIES: Entry[] = [...COMMANDS, ...TOOLS, ...LIBRARY_CALLS];
