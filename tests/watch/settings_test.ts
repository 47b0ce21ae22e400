import assert from "node:assert/strict";
import { loadProject } from "../../lib/project/config.ts";
import { parseSchedule } from "../../lib/project/schedule.ts";
import { scratchProject } from "../support/cli.ts";
import { checkBlock, load, problemsOf } from "../support/hcl.ts";
import { SECRET, settings, watching } from "../support/watch.ts";

Deno.test("a schedule is an interval, or any of groundtruth's cron forms in UTC", () => {
  // A Tuesday.
  const start = Date.parse("2031-03-04T05:06:07Z");
  const next = {
    "90s": "03-04T05:07:37",
    "0/15 * * * *": "03-04T05:15:00",
    "30 * * * * *": "03-04T05:06:30",
    "0 0 0 1 6 ? 2031": "06-01T00:00:00",
    "@weekly": "03-09T00:00:00",
    "0 9 * * 7": "03-09T09:00:00",
    "0 9 L * *": "03-31T09:00:00",
    "0 9 15W * *": "03-14T09:00:00",
    "0 9 * APR mon#2": "04-14T09:00:00",
    "0 9 13 * FRI": "03-07T09:00:00",
    "0 9 13 * +FRI": "06-13T09:00:00",
  };
  for (const [text, time] of Object.entries(next)) {
    assert.equal(
      new Date(parseSchedule(text).next(start)).toISOString(),
      `2031-${time}.000Z`,
      text,
    );
  }
  const wrong = ["", "5", "soon", "0s", "10ms", "* * *", "0 0 30 2 *", "2031-03-05T00:00:00"];
  assert.deepEqual(wrong.filter(parseSchedule), []);
});

Deno.test("a malformed block of a config.hcl is an error, and shows no address", async () => {
  const url = 'url = "https://example.com/s3cr3t"';
  const malformed = [
    [checkBlock('every = "soon"'), /"every" must be/],
    [checkBlock('fail {\nwhen = true\nsustained = "long"\n}'), /"sustained" must be/],
    [`${checkBlock('on_fail = "opz"')}\nnotify "webhook" "ops" { ${url} }`, /"opz" Use "ops"/],
    [`notify "email" "a" { ${url} }`, /no notifier of type "email"/],
    [`notify "a" { ${url} }`, /wrong labels/],
    ['notify "webhook" "a" {}', /has no "url"/],
    ['notify "webhook" "a" { url = "example.com/s3cr3t" }', /must be an http or https URL/],
    [`notify "webhook" "a" { ${url} }\n`.repeat(2), /Two notifiers/],
    [`notify "webhook" "a" {\n${url}\nchannel = "x"\n}`, /no attribute "channel"/],
    [`heartbeat { ${url} }\n`.repeat(2), /given twice/],
    [`heartbeat {\n${url}\nfail_body = "{{nope}}"\n}`, /unknown placeholder "nope"/],
    [`heartbeat {\n${url}\ncontent_type = "text/html"\n}`, /"content_type" must be/],
    ['state { path = "x" }', /no attribute "path"/],
  ];
  for (const [text, words] of malformed) {
    const problems = await problemsOf(text);
    assert.match(`${problems[0]?.message} ${problems[0]?.fix}`, words);
    assert.doesNotMatch(JSON.stringify(problems), SECRET);
  }
  const { warnings } = await load(checkBlock('warn {\nwhen = true\nsustained = "5m"\n}'));
  assert.ok(warnings.some(({ message }) => /a warning sends none/.test(message)));
});

Deno.test("a mistake in watch or notify is an error, and shows no address", async () => {
  const mistakes = {
    "watch: { every: 10 }": /must be a length of time/,
    "watch: { evry: 10m }": /every/,
    "notify: [{ url: example.com/s3cr3t }]": /http or https URL/,
    'notify: [{ url_env: "https://example.com/s3cr3t" }]': /name of a variable/,
    'notify: ["https://example.com/s3cr3t"]': /must be a map/,
    'notify: [{ "https://example.com/s3cr3t": x }]': /url/,
    "notify: [{ owner: billing }]": /exactly one of/,
  };
  await using project = await scratchProject({
    "checks/a.yml": "conformance: [{ id: a, check: count, with: { label: A, min: 1 } }]",
    "profiles.yml": "default: a\nprofiles: { a: { uri: 'sqlite:a.db' } }",
  });
  for (const [text, words] of Object.entries(mistakes)) {
    await project.write("graphcheck.yml", settings(text));
    assert.throws(() => loadProject(project.root), ({ message, problems }) => {
      assert.match(message + problems[0].fix, words);
      assert.doesNotMatch(message + JSON.stringify(problems), SECRET);
      return true;
    });
  }
  await project.write("graphcheck.yml", settings("notify: [{ url_env: GRAPHCHECK_NEVER_SET }]"));
  await assert.rejects(watching(project), { code: "notify.address_invalid" });
  await project.write("graphcheck.yml", settings('watch: { every: "0 25 * * *" }'));
  const { code, stderr } = await project.cli("validate");
  assert.equal(code, 1);
  assert.match(stderr, /graphcheck.yml:4:1: "every" must be/);
});
