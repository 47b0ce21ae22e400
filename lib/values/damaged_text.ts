// The signs of text that was not decoded as it should be. Each regex matches a part of such a text,
// and means the same to JavaScript and to the server's Java.

const re = String.raw;

const MISREADINGS = [
  // In UTF-8 read as Latin-1 or Windows-1252, "ü" becomes "Ã¼", and a curly quote starts with "â€".
  re`[ÂÃ][\x80-\xBF€‚ƒ„…†‡ˆ‰Š‹ŒŽ˜™š›œžŸ]|[ÄÅÐÑ][\x80-\xBF]|â[€\x80]|ï[»¿]`,
  // Read as Mac Roman, as spreadsheets on a Mac do, that quote starts with "‚Ä".
  "‚Ä[ìîòôúù¶¢]",
  // A decoder writes this for bytes that it cannot read.
  re`\uFFFD`,
];

const ESCAPES = [
  re`&(?:amp|quot|apos|lt|gt|nbsp|#\d{2,5}|#x[\da-fA-F]{2,4}|[A-Za-z](?:acute|grave|uml|tilde));`,
  re`\\u[\da-fA-F]{4}|\\x[c-e][\da-f]\\x|\p{L}\\{1,2}'`,
];

/** Letters that were read in the wrong encoding. */
export const MISREAD: RegExp = new RegExp(MISREADINGS.join("|"));

/** An HTML entity or a backslash escape. */
export const ESCAPE: RegExp = new RegExp(ESCAPES.join("|"), "u");
