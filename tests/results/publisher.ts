// A process that publishes runs: publisher.ts DIRECTORY COUNT [unprivileged]
import process from "node:process";
import { checkWritable, publishRun } from "../../lib/results/store.ts";
import { problemOf } from "../../lib/values/problem.ts";
import { failed, identity, resultsOf } from "../support/results.ts";

const [directory, count, unprivileged] = Deno.args;
// Permissions do not hold root back.
if (unprivileged && Deno.uid() === 0) process.setuid!(65534);
const checks = Array.from({ length: 10 }, (_, i) => failed(`check-${i}`, 50));
try {
  await checkWritable(directory);
  console.log("writable");
  for (let i = 0; i < Number(count); i++) {
    const results = resultsOf(checks);
    const host = results.run.id;
    await publishRun(directory, { results, html: host, identity: { ...identity, host } });
  }
} catch (error) {
  console.log(problemOf(error).code);
  Deno.exit(3);
}
