import { suiteJsonSchema } from "../project/suite/json_schema.ts";
import { type Command, defineCommand } from "./command.ts";
import { print } from "./output.ts";

export const command: Command = defineCommand({
  usage: "schema",
  about: `Prints the JSON Schema of a suite file, which gives an editor completion and checking.
Save it, and start each suite with: # yaml-language-server: $schema=../suite.schema.json`,
  flags: {},
  run() {
    print(suiteJsonSchema());
    return Promise.resolve(0);
  },
});
