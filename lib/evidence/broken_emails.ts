// The values that a check of email addresses reports are just those that lack the format. Most of
// them still say whose they are.

/** No address is longer. */
const MAX_LENGTH = 320;
const SPELT_AT = new RegExp(
  [
    String.raw` ?[([{<] ?(?:at|@) ?[)\]}>] ?`,
    String.raw` at (?=[\w-]{2,} dot (?:com|org|net|edu)\b)`,
    "%40|&#64;",
    // Between other letters, a wide one is Japanese for "at".
    "(?<=[a-z0-9])＠",
  ].join("|"),
  "gi",
);
const SPELT_DOT = / ?[([{] ?(?:dot|\.) ?[)\]}] ?| dot /gi;

/** In more words, "thanks @ann, see you" would pass for an address with spaces in it. */
const MAX_WORDS = 3;
/** So would "Live @ Wembley, London". */
const PHRASE = /^[^.]* @ [^.,]*[.,] (?!(?:Com|Org|Net)\b)[A-Z][a-z]/;
const AFTER_NAME = /<([^<> ]+(?: @ |@)[^<>]*)>/;

/** Alone, an address may have any dots, commas and spaces in place of a dot. */
const MISTYPED_DOT = / ?[.,][., ]*/g;
/** Among other words, "so much@ann...see" and "5V@2A,USB" are no addresses. */
const MISTYPED_DOT_IN_TEXT = /(?<!\.)\.\.(?!\.)|,(?=(?:com|org|net|edu|gov|[a-z]{2})\b)/gi;

/** What text may be with an address's slips put right: `ann(at)example..org` is `ann@example.org`. */
export function mendedAddresses(text: string): string[] {
  if (text.length > MAX_LENGTH) return [];
  if (!text.includes("@") && text.search(SPELT_AT) < 0) return [];
  const spelt = text.trim()
    .replace(/\s+/g, " ")
    .replace(SPELT_AT, "@")
    .replace(SPELT_DOT, ".");
  const inText = spelt.replace(/@[@.]+/g, "@").replace(MISTYPED_DOT_IN_TEXT, ".");
  const afterName = AFTER_NAME.exec(spelt)?.[1];
  const readings = new Set([inText, mendedAlone(spelt), afterName && mendedAlone(afterName)]);
  // Most text with an "@" has no slip, and need not be searched again.
  readings.delete(text);
  return [...readings].filter((it) => it !== undefined);
}

/** An address without the spaces around its `@` and dots, unless they may be those of a sentence. */
function mendedAlone(address: string): string | undefined {
  const joined = address.replace(/ ?@[@. ]*/g, "@");
  if (joined.split(" ").length > MAX_WORDS || PHRASE.test(address)) return undefined;
  return joined.replace(MISTYPED_DOT, ".");
}
