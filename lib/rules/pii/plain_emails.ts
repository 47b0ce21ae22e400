// The email addresses that the server recognises by itself. This test may leave out any address, which
// the client then judges, and must take in nothing that the client would judge otherwise.
import { FILE_EXTENSIONS } from "../../evidence/personal_formats.ts";
import { cypher, raw } from "../../graph/cypher.ts";
import type { PlainValues } from "../../graph/measure/suspect_census.ts";

// The whole text is the address, so it is in no URL or path, and a number inside it does not count.
// After the host's first part come two letters or more, which no version has.
const ADDRESS = String.raw`[\w.+-]+@[\w-]{1,63}(\.[a-z]{2,63}){1,3}`;

/** Comparing this many last characters is cheaper than a regex that lists the extensions. */
const ENDING = 3;
const FILE_ENDINGS = FILE_EXTENSIONS.map((extension) => `.${extension}`.slice(-ENDING));

/** Text that is one email address and nothing else. */
export const PLAIN_EMAILS: PlainValues = {
  test: (value) =>
    cypher`CASE WHEN ${value} STARTS WITH 'git@' THEN false
    WHEN ${value} =~ ${ADDRESS} THEN NOT right(${value}, ${raw(ENDING)}) IN ${FILE_ENDINGS}
    ELSE false END`,
  example: "ann@example.com",
};
