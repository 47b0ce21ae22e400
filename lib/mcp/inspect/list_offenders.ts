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
    // Each page says where it ends, so that following `next_offset` from any of them skips nobody.
    const end = offset + offenders.length;
    let listed = offset;
    const pages = pagesOf("offenders", offenders, { ...head, next_offset: end }).map((page) => {
      listed += page.offenders.length;
      return { ...page, next_offset: listed < end ? listed : head.next_offset };
    });
    return new Pages(pages);
  },
});
