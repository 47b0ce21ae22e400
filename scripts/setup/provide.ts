// Finds a program that a task needs, and installs it if it is missing: into the cache where this
// machine has conda, and otherwise with the system's package manager.
import { MissingPrerequisite, run, which } from "../programs.ts";
import { condaPrefix, condaPrograms, findConda, installFromConda } from "./conda.ts";

/** A program that the demo, the tests or the benchmarks need. */
export interface Prerequisite {
  name: string;
  /** Roughly what it takes on disk, with what it depends on. */
  megabytes: number;
  /** Its path, if it is on this machine or in one of the `cached` folders of programs. */
  find(cached: string[]): string | undefined;
  /** Its package on conda-forge, in Debian and in Homebrew, where there is one. */
  conda?: string;
  apt?: string;
  brew?: string;
}

// A package manager takes one install at a time, and a person one question.
let lastInstall: Promise<unknown> = Promise.resolve();
let aptUpdate: Promise<unknown> | undefined;

/** The path of a program, which is installed first if need be. */
export function provide(needed: Prerequisite): Promise<string> {
  const found = locate(needed);
  if (found) return Promise.resolve(found);
  const installing = lastInstall.then(() => locate(needed) ?? install(needed));
  lastInstall = installing.catch(() => {});
  return installing;
}

/** The path of a program, if it is there already. */
export function locate(needed: Prerequisite): string | undefined {
  const cached = needed.conda && condaPrograms(needed.conda);
  return needed.find(cached ? [cached] : []);
}

async function install(needed: Prerequisite): Promise<string> {
  const what = `${needed.name} (about ${needed.megabytes} MB)`;
  const conda = findConda();
  if (conda && needed.conda) {
    console.error(`Installing ${what} from conda-forge into ${condaPrefix(needed.conda)}`);
    await installFromConda(conda, needed.conda);
  } else if (which("apt-get") && needed.apt) {
    await installFromApt(what, needed.apt);
  } else if (which("brew") && needed.brew) {
    console.error(`Installing ${what} with Homebrew`);
    await run("brew", ["install", ...needed.brew.split(" ")]);
  }
  const path = locate(needed);
  if (path) return path;
  const orConda = needed.conda ? ", or put micromamba or conda on PATH to have it fetched" : "";
  throw new MissingPrerequisite(`Cannot find ${needed.name}. Install it${orConda}.`);
}

async function installFromApt(what: string, name: string): Promise<void> {
  const isRoot = Deno.uid() === 0;
  // `confirm` answers no where there is no terminal.
  const mayUseSudo = (): boolean =>
    Deno.env.get("CI") === "true" || confirm(`Use sudo to install ${what} with apt-get?`);
  if (!isRoot && !(which("sudo") && mayUseSudo())) {
    throw new MissingPrerequisite(`${what} is needed. As root, run: apt-get install ${name}`);
  }
  console.error(`Installing ${what} with apt-get`);
  const [program, ...apt] = [
    ...isRoot ? [] : ["sudo"],
    ...["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"],
  ];
  await (aptUpdate ??= run(program, [...apt, "update"]));
  // An older release may lack the package, which the caller then says.
  if (!await run("apt-cache", ["search", "--names-only", `^${name}$`])) return;
  await run(program, [...apt, "install", "-y", "--no-install-recommends", name]);
}
