import { escapeControls } from "../../values/text.ts";

const ZERO_WIDTH_SPACE = "\u200b";

// Slack reads `<!channel>` and `<url|text>`, and Teams reads HTML. All three show these as the sign.
const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

// The signs at which a chat would see something start, or join two parts into an address.
const JOINTS = new RegExp(
  [
    String.raw`[@#~](?=[^\s"])`, // @here, a@b, #channel, ~channel
    String.raw`\](?=[(\[:])`, // [text](url), and links by reference
    String.raw`(?<=\p{L}[\p{N}+.-]*):(?=[^\s\d"])`, // https://, mailto:, but no time or element id
    String.raw`(?<=\b(?:tel|sms|callto|mailto)):(?=\d)`,
    String.raw`(?<=[\p{L}\p{N}_-])[.。](?=\p{L})`, // example.com
  ].join("|"),
  "giu",
);

// Markdown would drop this backslash.
const MARKDOWN_ESCAPE = /\\(?=[\p{P}\p{S}])/gu;

// What follows the key in an offender's line. It is read, and not looked up.
const BAD_VALUE = /, (bad )?value: |$/;

/**
 * Text that reads the same in Slack, Teams and Mattermost, stays on its line, and can neither mention
 * anyone nor form a link. No way of quoting holds in all three, so the patterns are broken up.
 */
export function inert(text: string): string {
  return escapeControls(text)
    .replace(JOINTS, `$&${ZERO_WIDTH_SPACE}`)
    .replace(MARKDOWN_ESCAPE, `$&${ZERO_WIDTH_SPACE}`)
    .replace(/[&<>]/g, (sign) => ENTITIES[sign])
    .replaceAll("`", "'");
}

/**
 * The same for a line that names an offender. A key with an invisible break in it would find nothing,
 * so in its quotes a sign is written as its escape, which means the same in Cypher and JSON.
 */
export function inertOffender(line: string): string {
  const exact = (quoted: string): string =>
    quoted.replace(JOINTS, unicodeEscape).replaceAll("`", unicodeEscape);
  const end = line.search(BAD_VALUE);
  const key = escapeControls(line.slice(0, end)).replace(/"[^"]*"/g, exact);
  return inert(key + line.slice(end));
}

function unicodeEscape(sign: string): string {
  return `\\u${sign.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}`;
}
