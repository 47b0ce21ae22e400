import { escapeControls } from "../../values/text.ts";

const ZERO_WIDTH_SPACE = "\u200b";

// Slack reads `<!channel>` and `<url|text>`, and Teams reads HTML. All three show these as the sign.
const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

// The places at which a chat would see something start, or join two parts into an address.
const JOINTS = new RegExp(
  [
    String.raw`(?<=[@#~\\])(?=\S)`, // @here, a@b, #channel, ~channel, and an escape
    String.raw`(?<=\])(?=[(\[:])`, // [text](url), and links by reference
    String.raw`(?<=[\p{L}\p{N}]:)(?=\S)`, // https://, mailto:
    String.raw`(?<=[\p{L}\p{N}_-][.。])(?=\p{L})`, // example.com
  ].join("|"),
  "gu",
);

/**
 * Text that reads the same in Slack, Teams and Mattermost, stays on its line, and can neither mention
 * anyone nor form a link. No way of quoting holds in all three, so the patterns are broken up.
 */
export function inert(text: string): string {
  return escapeControls(text)
    .replace(JOINTS, ZERO_WIDTH_SPACE)
    .replace(/[&<>]/g, (sign) => ENTITIES[sign])
    .replaceAll("`", "'");
}
