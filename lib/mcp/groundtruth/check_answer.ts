import { checkKindOf } from "../../checks/kinds.ts";
import { answerOf, type CheckAnswer, SAMPLE_SIZE } from "../../explain/answer.ts";
import type { Examined } from "../../explain/examined.ts";
import { queryOf, scriptOf } from "../../report/query.ts";
import { cut } from "../../values/text.ts";
import { maskedKey } from "../answer.ts";

const QUERY_LIMIT = 10_000;

/** The answer for a check that was asked for by this name. */
export function namedAnswer(
  name: string,
  { check, result, masked }: Examined,
): CheckAnswer & { masked?: string[] } {
  return { ...answerOf(check, result, SAMPLE_SIZE), name, ...maskedKey(masked) };
}

/** The check's query, ready to paste. */
export function queryText({ check, result }: Examined): string {
  const query = queryOf(result);
  const isBare = checkKindOf(check).showsBareQuery || !query?.params;
  const text = isBare ? result.compiled_query : scriptOf(query);
  return cut(text ?? "", QUERY_LIMIT);
}
