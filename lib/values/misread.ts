// The signs of text that was decoded in the wrong encoding.

const re = String.raw;

const SIGNS = [
  // In UTF-8 read as Latin-1 or Windows-1252, "ü" becomes "Ã¼", and a curly quote starts with "â€".
  re`[ÂÃ][\x80-\xBF€‚ƒ„…†‡ˆ‰Š‹ŒŽ˜™š›œžŸ]|[ÄÅÐÑ][\x80-\xBF]|â[€\x80]|ï[»¿]`,
  // Read as Mac Roman, as spreadsheets on a Mac do, that quote starts with "‚Ä".
  "‚Ä[ìîòôúù¶¢]",
  // A decoder writes this for bytes that it cannot read.
  re`\uFFFD`,
];

/** Matches a misread part of a text, and means the same to JavaScript and to the server's Java. */
export const MISREAD: RegExp = new RegExp(SIGNS.join("|"));
