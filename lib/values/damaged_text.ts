// The signs of text that was not decoded as it should be. Each regex matches a part of such a text,
// and means the same to JavaScript and to the server's Java.

const re = String.raw;

// The second byte of a letter in UTF-8, as Latin-1 or Windows-1252 shows it. Punctuation that may
// rightly follow a capital, as in "IRMÃ”", is left out.
const SECOND_BYTE = re`\x80-\xBF€‚ƒ„†‡ˆ‰‹Œ˜™›œŸ`;
const ANY_LATER_BYTE = re`${SECOND_BYTE}…ŠŽšž‘’“”•–—`;

const MISREADINGS = [
  // "ü" becomes "Ã¼", "ł" becomes "Å‚", and "Ö" in a word becomes "Ã–".
  re`[ÂÃ][${SECOND_BYTE}…ŠŽšž]|[ÄÅÐÑ][${SECOND_BYTE}]|Ã[‘“”•–][A-Za-z]`,
  // "ő" becomes "Å‘", "ș" becomes "È™", and "ą" becomes "Ä…". No such capital follows a small letter.
  re`[a-z][ÃÄÅÈ][${ANY_LATER_BYTE}]|Ä…[a-z]`,
  // Three letters in a row of Greek, Cyrillic, Armenian, Hebrew or Arabic.
  re`(?:[Î-Ù][${ANY_LATER_BYTE}]){3}`,
  // Two letters of three bytes each, as most scripts of Asia have, or one Vietnamese "ạ".
  re`[à-í][\x80-\xBF‚ƒ][${ANY_LATER_BYTE}][à-í][${ANY_LATER_BYTE}]{2}|áº[\xA1-\xBF]`,
  // Two Greek or Arabic letters in a row. One such pair alone may be a diameter, as "Ø½" is.
  re`[ÎÏØÙ][${SECOND_BYTE}][ÎÏØÙ][${SECOND_BYTE}]`,
  // A curly quote starts with "â€", and a byte order mark with "ï»".
  re`â[€\x80]|ï[»¿]`,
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
