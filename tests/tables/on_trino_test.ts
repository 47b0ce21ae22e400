// Apart from the other databases' tests, so that those do not wait for a Trino.
import { sqlTest } from "../support/sql.ts";
import { scratchTrino } from "../support/trino.ts";
import { assertSameMeaning } from "./same_meaning.ts";

sqlTest("trino", "gives each rule the meaning that it has on a graph", async () => {
  await assertSameMeaning("trino", scratchTrino);
});
