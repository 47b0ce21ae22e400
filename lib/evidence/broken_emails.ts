// The values that a check of email addresses reports are just those that lack the format. Most of
// them still say whose they are.

/** No address is longer. */
const MAX_LENGTH = 320;
const SPELT_AT = / ?[([{<] ?(?:at|@) ?[)\]}>] ?|(?<= )at(?= [\w-]+ dot )|%40|&#64;|＠/gi;
const SPELT_DOT = / ?[([{] ?(?:dot|\.) ?[)\]}] ?| dot /gi;

/** In more words, "thanks @ann, see you" would pass for an address with spaces in it. */
const MAX_WORDS = 3;
/** So would "Live @ Wembley, London". */
const PHRASE = / @ .*[.,] [A-Z][a-z]/;
const AFTER_NAME = /<([^<>]*@[^<>]*)>/;

/** Text with the usual slips of an address put right: `ann(at)example..org` is `ann@example.org`. */
export function withAddressMended(text: string): string | undefined {
  if (text.length > MAX_LENGTH) return undefined;
  if (!text.includes("@") && text.search(SPELT_AT) < 0) return undefined;
  const spelt = text.trim()
    .replace(/\s+/g, " ")
    .replace(SPELT_AT, "@")
    .replace(SPELT_DOT, ".");
  return (withoutSpaces(spelt) ?? spelt)
    .replace(/@[@.]+/g, "@")
    .replace(/[.,]+/g, ".");
}

/** An address without the spaces around its `@` and dots, unless they may be those of a sentence. */
function withoutSpaces(text: string): string | undefined {
  const address = AFTER_NAME.exec(text)?.[1] ?? text;
  const joined = address.replace(/ ?@[@. ]*/g, "@");
  if (joined.split(" ").length > MAX_WORDS || PHRASE.test(address)) return undefined;
  return text.replace(address, () => joined.replace(/ ?[.,][., ]*/g, "."));
}
