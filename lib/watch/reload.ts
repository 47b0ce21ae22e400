import { GraphcheckError, type Problem, problemOf } from "../values/problem.ts";
import { loadPlan, stampOfPlan, type WatchPlan } from "./plan.ts";
import type { Watched } from "./subject.ts";

/** What an edit led to: a new plan, or the reasons why there is none. */
export type Reloaded = { plan: WatchPlan } | { problems: Problem[] };

/** Notices edits of a watch's files. */
export class Reloader {
  #loaded: string;
  #seen: string;

  constructor(private readonly watched: Watched, stamp: string) {
    this.#loaded = stamp;
    this.#seen = stamp;
  }

  /**
   * Whether the files have changed, and have stayed as they are since the last look. An editor or a
   * checkout that is half done can leave files that are valid and lack checks.
   */
  hasSettledEdit(): boolean {
    const before = this.#seen;
    this.#seen = stampOfPlan(this.watched);
    return this.#seen === before && this.#seen !== this.#loaded;
  }

  /** Reads the files again. */
  async reload(): Promise<Reloaded> {
    this.#loaded = this.#seen;
    try {
      return { plan: await loadPlan(this.watched) };
    } catch (error) {
      return { problems: error instanceof GraphcheckError ? error.problems : [problemOf(error)] };
    }
  }
}
