import { escapeControls } from "../values/text.ts";

/** HTML or XML that is safe to put in a document as it is. */
export class Markup {
  constructor(readonly text: string) {}
}

/** What can stand in a template. Text is escaped; `false`, null and undefined leave nothing. */
export type Content = Markup | string | number | false | null | undefined | Content[];

/** Printable ASCII without `&`, `<` or `>`. Most text is, and needs only its quotes escaped. */
const PLAIN = /^[ -%'-;=?-~]*$/;

function escape(text: string): string {
  const safe = PLAIN.test(text) ? text : escapeControls(text)
    .replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;")
    // XML has no way to write these two.
    .replace(/[\ufffe\uffff]/g, "\ufffd");
  return safe.replaceAll('"', "&quot;");
}

function render(content: Content): string {
  if (typeof content === "string") return escape(content);
  if (content instanceof Markup) return content.text;
  if (Array.isArray(content)) return content.map(render).join("");
  return typeof content === "number" ? String(content) : "";
}

/** A template in which every value is text, unless it is markup itself. */
export function markup(parts: TemplateStringsArray, ...values: Content[]): Markup {
  let text = parts[0];
  for (let i = 0; i < values.length; i++) text += render(values[i]) + parts[i + 1];
  return new Markup(text);
}

/** Text of several lines, in which line breaks and tabs stay what they are. */
export function multiline(text: string): Markup {
  return new Markup(text.replace(/[^\n\t]+/g, escape));
}
