import { globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { which } from "../programs.ts";
import type { Prerequisite } from "./provide.ts";

const INSTALLED = ["/usr/lib/jvm/*", "/Library/Java/JavaVirtualMachines/*/Contents/Home"];

/** The `java` program of the oldest installed release that is `least` or later. */
export function java(least: number): Prerequisite {
  return {
    name: `Java ${least} or later`,
    megabytes: 350,
    find: (cached) => findJava(least, cached),
    conda: `openjdk=${least}`,
    apt: `openjdk-${least}-jre-headless`,
    brew: `--cask temurin@${least}`,
  };
}

/** The folder of the installation that a `java` program belongs to. */
export function javaHome(program: string): string {
  return dirname(dirname(Deno.realPathSync(program)));
}

function findJava(least: number, cached: string[]): string | undefined {
  const programs = [which("java"), ...cached.map((folder) => join(folder, "java"))];
  const homes = [
    Deno.env.get("JAVA_HOME"),
    ...programs.map((program) => program && javaHome(program)),
    ...globSync(INSTALLED),
  ].filter((home) => home !== undefined);
  const [home] = homes.filter((each) => releaseOf(each) >= least)
    .sort((a, b) => releaseOf(a) - releaseOf(b));
  return home && join(home, "bin", "java");
}

function releaseOf(home: string): number {
  try {
    return Number(readFileSync(join(home, "release"), "utf8").match(/JAVA_VERSION="(\d+)/)?.[1]);
  } catch {
    return 0;
  }
}
