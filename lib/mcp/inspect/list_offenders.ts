import * as z from "zod";
import { notingHiddenData } from "../answer.ts";
import { checkArgument } from "../arguments.ts";
import { Pages, pagesOf } from "../pages.ts";
import { defineTool, READ_ONLY, type Tool } from "../tool.ts";

/** So many are read at once and kept, so that their pages neither overlap nor leave a gap. */
const BATCH = 2000;

export const listOffendersTool: Tool = defineTool({
  name: "list_offenders",
  description: "Lists one check's offenders in pages, with their keys and bad values.",
  input: z.object({
    name: checkArgument,
    offset: z.int().min(0).optional().describe("The next_offset of an earlier answer"),
  }),
  annotations: READ_ONLY,
  async call({ name, offset = 0 }, { workspace, ...inspection }) {
    const { sliceOffenders } = await import("../../run/offenders.ts");
    const opened = await workspace();
    const { offenders, ...head } = await notingHiddenData((onHiddenData) =>
      sliceOffenders(opened, name, { offset, limit: BATCH }, { ...inspection, onHiddenData })
    );
    if (offenders.length === 0) return { ...head, offenders };
    return new Pages(pagesOf("offenders", offenders, head));
  },
});
