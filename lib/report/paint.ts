import { styleText } from "node:util";
import { escapeControls } from "../values/text.ts";

/** A colour or weight of text. */
export type Style = "bold" | "dim" | "red" | "yellow" | "magenta" | "green" | "cyan";

/** Makes text safe for one line of a terminal or a CI log, and styles it. */
export type Paint = (text: string, ...styles: Style[]) => string;

/** Text that neither a terminal nor a CI runner that reads the log will take as a command. */
export function logText(text: string): string {
  return escapeControls(text).replace(/^(\s*:):/, "$1\\u003a").replace(
    /##(vso)?\[/g,
    "##$1\\u005b",
  );
}

/** A {@linkcode Paint} with or without colour. */
export function painter(color: boolean): Paint {
  return (text, ...styles) =>
    color && styles.length > 0
      ? styleText(styles, logText(text), { validateStream: false })
      : logText(text);
}
