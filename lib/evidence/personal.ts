// The names that look personal. Masking, the PII rules and `scan` all use this one list.
// The formats of values are in personal_formats.ts.
import type { Value } from "../values/value.ts";

/** Property names that suggest personal data, by pattern id. */
export const PERSONAL_NAMES: Readonly<Record<string, readonly string[]>> = {
  ssn: ["ssn", "social_security_number", "social_security"],
  dob: ["dob", "date_of_birth", "birth_date", "birthday"],
  email: ["email", "email_address", "e_mail"],
  phone: [
    "phone",
    "phone_number",
    "mobile",
    "mobile_number",
    "msisdn",
    "telephone",
    "telephone_number",
    "mobile_phone",
    "cell_phone",
  ],
  nric: ["nric", "national_registration_identity_card"],
  aadhaar: ["aadhaar", "aadhar", "aadhaar_number", "uidai"],
  address: ["address", "street_address", "mailing_address", "residential_address"],
  passport: ["passport", "passport_number"],
  credit_card: [
    "credit_card",
    "card_number",
    "pan",
    "payment_card",
    "credit_card_number",
    "cvv",
    "cvc",
  ],
  tax_id: ["tax_id", "tin", "taxpayer_id"],
  driver_license: ["driver_license", "driving_license", "licence_number"],
  bank_account: ["bank_account", "account_number", "iban"],
  ip_address: ["ip_address", "ip", "ipv4", "ipv6"],
  geolocation: ["latitude", "longitude", "lat", "lon", "gps"],
  biometric: ["biometric", "fingerprint", "faceprint", "voiceprint"],
  national_id: ["national_id", "national_id_number", "national_insurance_number"],
};

// Masked, and not reported: secrets, and names that are too often innocent to fail a check.
const OTHER_SENSITIVE_NAMES = [
  // In these, a database's statistics hold values of any column at all.
  "column_statistics",
  "column_stats",
  "sqlite_stat",
  "most_common_vals",
  "most_common_elems",
  "histogram_bounds",
  "stavalues",
  "pwd",
  "pw",
  "user_pass",
  "db_pass",
  "admin_pass",
  "smtp_pass",
  "pass_hash",
  "auth_key",
  "license_key",
  "backup_code",
  "reset_code",
  "verification_code",
  "seed_phrase",
  "pin",
  "otp",
  "totp",
  "token",
  "jwt",
  "secret",
  "credential",
  "authorization",
  "cookie",
  "session_id",
  "session_key",
  "signing_key",
  "encryption_key",
  "ssh_key",
  "recovery_code",
  "security_code",
  "security_answer",
  "connection_string",
  "tel",
  "fax",
  "lng",
  "nino",
];

// These count even inside a word, as in `passwordhash` and `useremail`.
const SENSITIVE_STEM = new RegExp([
  "pass(?:word|wd|phrase|code|port)",
  "secret(?!ar|ion|ed|or)",
  "(?:api|private|access)key",
  "token$",
  "email",
  "(?:tele|home|work|cell|mobile|user|contact)phone|phone(?:no|num)",
  "creditcard|cardnum|nationalid|socialsecurity|birthda|dateofbirth",
].join("|"));

/** Most names are spelt so, and need none of the slow tests of Unicode's classes. */
const SNAKE_CASE = /^[a-z\d]+(_[a-z\d]+)*$/;

/** The words of a name, in lower case: `dateOfBirth` and `DATE_OF_BIRTH` give the same three. */
export function nameWords(name: string): string[] {
  if (SNAKE_CASE.test(name)) return name.split("_");
  return name.replace(/(\p{Ll}|\d)(\p{Lu})/gu, "$1 $2").replace(/(\p{Lu})(\p{Lu}\p{Ll})/gu, "$1 $2")
    .toLowerCase().split(/[^\p{L}\p{N}]+/u).filter(Boolean);
}

const squeeze = (name: string): string => nameWords(name).join("");
const ID_BY_NAME = new Map(
  Object.entries(PERSONAL_NAMES).flatMap(([id, names]) =>
    names.map((name) => [name.replaceAll("_", ""), id])
  ),
);
const SENSITIVE = new Set([...ID_BY_NAME.keys(), ...OTHER_SENSITIVE_NAMES.map(squeeze)]);

/** The pattern id that a whole property name matches, in any spelling. */
export function personalNameId(name: string): string | undefined {
  return ID_BY_NAME.get(squeeze(name));
}

/** Whether values under this name may need a mask. Part of a name is enough: `c.work_email`. */
export function isSensitiveName(name: string): boolean {
  // The same few names are asked about for every offender and row.
  if (verdicts.size > MAX_VERDICTS) verdicts.clear();
  return verdicts.getOrInsertComputed(name, () => {
    const words = nameWords(name);
    return hasSensitiveWords(words) && !DESCRIBES.test(words.join(" "));
  });
}

// These say something about a secret, and hold none: `email_status`, `password_changed_at`.
const DESCRIBES = / (?:type|kind|status|verified|provider|algorithm|\w+(?:ed|es) at)$|address id$/;

const verdicts = new Map<string, boolean>();
const MAX_VERDICTS = 10_000;
const LONGEST_NAME_IN_WORDS = 4;

function hasSensitiveWords(words: string[]): boolean {
  return words.some((first, start) => {
    if (SENSITIVE_STEM.test(first)) return true;
    let run = "";
    return words.slice(start, start + LONGEST_NAME_IN_WORDS).some((word) => {
      run += word;
      const singulars = [run, run.replace(/(s|\d{1,3})$/, ""), run.replace(/es$/, "")];
      return singulars.some((it) => SENSITIVE.has(it) || SENSITIVE_KEY.test(it));
    });
  });
}

const SENSITIVE_KEY = /^(?:api|private|access|pass)(?:key|word)$/;

const MAX_DEGREES = new Map(
  Object.entries({ latitude: 90, lat: 90, longitude: 180, lon: 180, lng: 180 }),
);

/** From here up, a coordinate may be a real one in millionths of a degree. */
export const SCALED_DEGREES = 100_000;

/** The largest value of the coordinate that a name stands for, if it is sensitive only as that. */
export function maxDegreesOf(name: string): number | undefined {
  const words = nameWords(name);
  const limits = words.flatMap((word) => MAX_DEGREES.get(word) ?? []);
  const others = words.filter((word) => !MAX_DEGREES.has(word));
  return limits.length === 0 || hasSensitiveWords(others) ? undefined : Math.max(...limits);
}

/**
 * Whether a value needs a mask because of the name that it is stored under. A latitude of 441.5 is
 * no place, and a `token_count` of 512 is no token.
 */
export function isSensitiveValue(name: string, value: Value): boolean {
  if (!isSensitiveName(name)) return false;
  const isDecimalText = typeof value === "string" && /^-?\d{1,9}(?:\.\d+)?$/.test(value);
  if (typeof value !== "number" && typeof value !== "bigint" && !isDecimalText) return true;
  const size = Math.abs(Number(value));
  const maxDegrees = maxDegreesOf(name);
  if (maxDegrees === undefined) return isDecimalText || !namesAmount(name);
  return Number.isFinite(size) && (size <= maxDegrees || size >= SCALED_DEGREES);
}

function namesAmount(name: string): boolean {
  const words = nameWords(name);
  const last = words.at(-1);
  return last === "count" || (last === "tokens" && !hasSensitiveWords(words.slice(0, -1)));
}
