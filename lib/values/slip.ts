/** How one word differs from another by one keystroke. */
export interface Slip {
  /** `added` is a letter that only one of them has. */
  kind: "added" | "swapped" | "changed";
  /** The index of the first letter that differs. */
  at: number;
}

/** The one keystroke by which two words differ, if that is all. */
export function slipBetween(a: string, b: string): Slip | undefined {
  if (a === b) return undefined;
  let at = 0;
  while (a[at] === b[at]) at++;
  const restOfA = a.slice(at);
  const restOfB = b.slice(at);
  if (restOfA.slice(1) === restOfB || restOfA === restOfB.slice(1)) return { kind: "added", at };
  if (restOfA.slice(1) === restOfB.slice(1)) return { kind: "changed", at };
  const areSwapped = a[at] === b[at + 1] && a[at + 1] === b[at];
  return areSwapped && restOfA.slice(2) === restOfB.slice(2) ? { kind: "swapped", at } : undefined;
}
