// A draft as data, between `lift.ts`, which fills it, and `text.ts`, which writes it as YAML.

import type { Value } from "../../values/value.ts";

/** A value in a draft, with the reasons that go into its comment. */
export interface Reasoned<T = Value> {
  value: T;
  reasons: string[];
}

/** What a model says of a label or type. */
export interface Block {
  /** Such as `key`, `extends` and `from`. */
  head: Map<string, Reasoned>;
  properties: Map<string, Reasoned>;
  asserts: Map<string, Reasoned>;
}

/** A suite that is being drafted. */
export interface Outline {
  nodes: Map<string, Block>;
  relationships: Map<string, Block>;
  /** The checks that a model has no line for. */
  conformance: Reasoned[];
  competency: Reasoned[];
}

/** A block that says nothing yet. */
export function emptyBlock(): Block {
  return { head: new Map(), properties: new Map(), asserts: new Map() };
}

/** Makes a block extend another, which it then says first. */
export function extend(block: Block, parent: Reasoned): void {
  block.head = new Map([["extends", parent], ...block.head]);
}

/** `name`, or if that is taken, `name-2` and so on. */
export function freeName(name: string, isTaken: (name: string) => boolean): string {
  let free = name;
  for (let count = 2; isTaken(free); count++) free = `${name}-${count}`;
  return free;
}
