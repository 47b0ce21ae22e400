import { globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { MissingPrerequisite, which } from "../programs.ts";

const INSTALLED = ["/usr/lib/jvm/*", "/Library/Java/JavaVirtualMachines/*/Contents/Home"];

/** The `java` program of the oldest installed release that is `least` or later. */
export function findJava(least: number): string {
  const onPath = which("java");
  const homes = [
    Deno.env.get("JAVA_HOME"),
    onPath && dirname(dirname(Deno.realPathSync(onPath))),
    ...globSync(INSTALLED),
  ].filter((home) => home !== undefined);
  const [home] = homes.filter((each) => releaseOf(each) >= least)
    .sort((a, b) => releaseOf(a) - releaseOf(b));
  if (home) return join(home, "bin", "java");
  throw new MissingPrerequisite(`Java ${least} or later (JAVA_HOME may name one)`, {
    apt: `openjdk-${least}-jre-headless`,
    brew: `--cask temurin@${least}`,
  });
}

function releaseOf(home: string): number {
  try {
    return Number(readFileSync(join(home, "release"), "utf8").match(/JAVA_VERSION="(\d+)/)?.[1]);
  } catch {
    return 0;
  }
}
