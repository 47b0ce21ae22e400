// The email addresses that the server recognises by itself. This test may leave out any address, which
// the client then judges, and must take in nothing that the client would judge otherwise.
import { FILE_EXTENSIONS } from "../../evidence/personal_formats.ts";
import { type Cypher, cypher, raw } from "../../graph/cypher.ts";

// The whole text is the address, so it is in no URL or path, and a number inside it does not count.
// After the host's first part come two letters or more, which no version has.
const ADDRESS = String.raw`[\w.+-]+@[\w-]{1,63}(\.[a-z]{2,63}){1,3}`;

/** Looking for this many last characters in one text is cheaper than a list or a longer regex. */
const ENDING = 3;
const FILE_ENDINGS = FILE_EXTENSIONS.map((extension) => `.${extension}`.slice(-ENDING)).join(" ");

/** An address that is judged as every plain one is. */
export const PLAIN_EMAIL = "ann@example.com";

/** Whether a value, of any type, is one email address and nothing else. */
export function isPlainEmail(value: Cypher): Cypher {
  return cypher`CASE WHEN ${value} STARTS WITH 'git@' THEN false
    WHEN ${value} =~ ${ADDRESS} THEN NOT ${FILE_ENDINGS} CONTAINS right(${value}, ${raw(ENDING)})
    ELSE false END`;
}
