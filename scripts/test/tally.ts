/** How many tests ended each way. */
export interface Tally {
  passed: number;
  failed: number;
  skipped: number;
}

/** Counts a JUnit report. A run that broke outside any test, as on a syntax error, counts one failure. */
export function tallyOf(junit: string, succeeded: boolean): Tally {
  const count = (tag: RegExp): number => junit.match(tag)?.length ?? 0;
  const failed = count(/<(failure|error)\b/g);
  const skipped = count(/<skipped\b/g);
  const passed = count(/<testcase\b/g) - failed - skipped;
  return { passed, failed: succeeded ? failed : Math.max(failed, 1), skipped };
}

/** The closing line of some runs. */
export function tallyLine(tallies: Tally[]): string {
  const sum = (key: keyof Tally): number => tallies.reduce((total, each) => total + each[key], 0);
  const line = `${sum("passed")} passed, ${sum("failed")} failed`;
  return sum("skipped") ? `${line}, ${sum("skipped")} skipped` : line;
}
