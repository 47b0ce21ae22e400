import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

/** The root of this checkout. */
export const ROOT: string = fileURLToPath(new URL("..", import.meta.url));

/** Something that the developer must install. The message says how. */
export class MissingPrerequisite extends Error {}

/** The path of a program on PATH or in one of the `also` folders. */
export function which(program: string, also: string[] = []): string | undefined {
  const folders = [...(Deno.env.get("PATH") ?? "").split(delimiter), ...also];
  return folders.map((folder) => join(folder, program)).find(existsSync);
}

/** Runs a program to its end and returns its stdout. A failure throws with all that it printed. */
export async function run(
  program: string,
  args: string[],
  options: Deno.CommandOptions = {},
): Promise<string> {
  const result = await new Deno.Command(program, { args, ...options }).output();
  const [stdout, stderr] = [result.stdout, result.stderr].map((b) => new TextDecoder().decode(b));
  if (result.success) return stdout;
  throw new Error(`${program} ${args.join(" ")} exited with ${result.code}:\n${stdout}${stderr}`);
}

/** Runs a script's body and exits with its code. A missing prerequisite prints without a stack. */
export async function script(body: () => Promise<number>): Promise<never> {
  try {
    Deno.exit(await body());
  } catch (error) {
    console.error(error instanceof MissingPrerequisite ? error.message : error);
    Deno.exit(1);
  }
}
