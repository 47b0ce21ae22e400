import assert from "node:assert/strict";
import fc from "fast-check";
import { utcText } from "../../../lib/values/calendar.ts";
import { TimeValue } from "../../../lib/values/value.ts";

Deno.test("a zoned time is compared as the instant that Temporal reads in it", () => {
  const zones = ["UTC", "+05:45", "-00:30", "-11:00", "+14:00", "Europe/Paris", "America/St_Johns"];
  const seconds = fc.bigInt({ min: 0n, max: 4_000_000_000n });
  const nanos = fc.constantFrom(0n, 1n, 500_000_000n);
  const agrees = fc.property(seconds, nanos, fc.constantFrom(...zones), (seconds, nanos, zone) => {
    const time = new Temporal.ZonedDateTime(seconds * 1_000_000_000n + nanos, zone);
    for (const timeZoneName of ["auto", "never"] as const) {
      const text = time.toString({ timeZoneName });
      assert.equal(`${utcText(new TimeValue("datetime", text))}Z`, time.toInstant().toString());
    }
  });
  fc.assert(agrees, { seed: 1, numRuns: 500 });
});
