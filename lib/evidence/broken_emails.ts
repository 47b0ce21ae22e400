// The values that a check of email addresses reports are just those that lack the format. Most of
// them still say whose they are.

/** No address is longer. In more words, "see you @ noon. Bring tea" would pass for one. */
const MAX_LENGTH = 320;
const MAX_WORDS = 3;
const SPELT_AT = / ?[([{] ?at ?[)\]}] ?| ?@[@. ]*/gi;
const SPELT_DOT = / ?[([{] ?dot ?[)\]}] ?| dot /gi;
const MISTYPED_DOT = /[.,][., ]*/g;

/** Text with the usual slips of an address put right: `ann(at)example..org` is `ann@example.org`. */
export function withAddressMended(text: string): string | undefined {
  if (text.length > MAX_LENGTH || text.search(SPELT_AT) < 0) return undefined;
  const joined = text.trim()
    .replace(/\s+/g, " ")
    .replace(SPELT_AT, "@")
    .replace(SPELT_DOT, ".");
  if (joined.split(" ").length > MAX_WORDS) return undefined;
  return joined.replace(MISTYPED_DOT, ".");
}
