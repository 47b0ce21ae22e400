import { type Command, defineCommand, misuse } from "./command.ts";
import { command as validate } from "./validate.ts";

export const command: Command = defineCommand({
  usage: "check FILE",
  about:
    `Finds the mistakes in a config.hcl or a suite, without a database, as "validate FILE" does.
Exits 1 if there is one.`,
  flags: {},
  maxArguments: 1,
  async run(_flags, [file]) {
    if (file === undefined) {
      misuse("There is no file to check", 'Name one. To check the data, use "graphcheck run".');
    }
    return await validate(["--", file]);
  },
});
