import { existsSync, globSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { MissingPrerequisite, run, which } from "../programs.ts";

/** Installs GraphCheck 0.4.0 from PyPI in `venv`, unless it is there, and returns its program. */
export function installRival(venv: string): Promise<string> {
  return installFromPypi(venv, "graphcheck[mcp]==0.4.0", "graphcheck");
}

/** Installs a package in `venv`, unless its program is there, and returns that program. */
export async function installFromPypi(
  venv: string,
  requirement: string,
  name: string,
): Promise<string> {
  const program = join(venv, "bin", name);
  if (existsSync(program)) return program;
  console.error(`Installing ${requirement} into ${venv}`);
  await run(await findPython(), ["-m", "venv", "--clear", venv]);
  await run(join(venv, "bin", "pip"), ["install", "--quiet", requirement]);
  return program;
}

async function findPython(): Promise<string> {
  // pyenv puts a python3.12 on PATH that fails unless that version is selected, so look there first.
  const pyenv = Deno.env.get("PYENV_ROOT") ?? join(homedir(), ".pyenv");
  const python = globSync(join(pyenv, "versions/3.12.*/bin/python"))[0] ?? which("python3.12");
  if (python) return python;
  const uv = which("uv");
  if (uv) return (await run(uv, ["python", "find", "3.12"])).trim();
  throw new MissingPrerequisite("Cannot find Python 3.12. Install it, or uv.");
}
