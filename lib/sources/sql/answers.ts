// A run looks a table up once, though masking and every check that would pass ask about it.
import type { Fetch } from "./inspect.ts";

/** Answers by their query and its parameters, which all the checks of a run share. */
export type Answers = Map<string, ReturnType<Fetch>>;

/** Like `fetch`, but gives the answer that the run has, or is waiting for. A failure is forgotten. */
export function sharing(fetch: Fetch, answers: Answers): Fetch {
  return (text, params = {}) => {
    const key = keyOf(text, params);
    return answers.getOrInsertComputed(key, () => {
      const answer = fetch(text, params);
      answer.catch(() => answers.delete(key));
      return answer;
    });
  };
}

/** Like `fetch`, but leaves each answer for the rest of the run. It waits for nobody else's query. */
export function contributing(fetch: Fetch, answers: Answers): Fetch {
  return async (text, params = {}) => {
    const answer = await fetch(text, params);
    answers.set(keyOf(text, params), Promise.resolve(answer));
    return answer;
  };
}

function keyOf(text: string, params: object): string {
  return JSON.stringify([text, params]);
}
