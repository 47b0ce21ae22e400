// Many hosts end a call after 60 seconds, whatever progress it reports. So each call is a job, which
// can run on without it.
import { fail } from "../values/problem.ts";
import { plural, quote } from "../values/text.ts";
import type { Job, JobWork } from "../work/jobs.ts";
import { Pages } from "./pages.ts";
import type { CallContext } from "./tool.ts";

/** How long a call waits for its job, unless `--answer-within` says otherwise. */
export const DEFAULT_PATIENCE_MS = 45_000;

/** A call that is cancelled after this share of the patience has probably met its host's limit. */
const LONG_SHARE = 0.5;
const TIMED_OUT = /time[ds]?[ -]?out/i;

/** Does the work of a call, or joins the same work if an earlier call left it. */
export async function answerCall(
  request: string,
  work: JobWork,
  mayAnswerEarly: boolean,
  context: CallContext,
): Promise<unknown> {
  const job = await jobToJoin(request, context) ?? context.jobs.start(request, work);
  return await awaitJob(job, 1, mayAnswerEarly, context);
}

/** A page of a job's answer, or word that it is still running. */
export function collectJob(id: string, page: number, context: CallContext): Promise<unknown> {
  return awaitJob(keptJob(id, context), page, true, context);
}

/** Stops a job, with its queries. */
export async function stopJob(id: string, context: CallContext): Promise<unknown> {
  const job = keptJob(id, context);
  context.jobs.drop(job);
  await job.ended;
  return { status: "stopped", job: id };
}

function keptJob(id: string, { jobs }: CallContext): Job {
  return jobs.find(id) ?? fail(
    "mcp.unknown_job",
    `There is no job ${quote(id)}. Only recent ones are kept, and none after a restart`,
    "Repeat the call that started it.",
  );
}

// Work that began before an edit would answer for checks or a database that are no longer meant.
async function jobToJoin(request: string, context: CallContext): Promise<Job | undefined> {
  const job = context.jobs.joinable(request, context.patienceMs * LONG_SHARE);
  if (!job) return undefined;
  const { isEditedSince } = await import("../run/edited.ts");
  const workspace = await context.workspace({ projectOptional: true });
  return isEditedSince(workspace, job.startedAt) ? undefined : job;
}

async function awaitJob(
  job: Job,
  page: number,
  mayAnswerEarly: boolean,
  context: CallContext,
): Promise<unknown> {
  const { jobs, signal, patienceMs, onProgress } = context;
  const leave = mayAnswerEarly
    ? AbortSignal.any([signal, AbortSignal.timeout(patienceMs)])
    : signal;
  await job.wait(leave, onProgress);
  if (signal.aborted && !outlivesCancelling(job, context)) {
    jobs.drop(job);
  } else if (signal.aborted || !job.endedAt) {
    job.wasLeft = true;
    jobs.keep(job);
    return stillRunning(job);
  }
  job.isDelivered = true;
  const answer = await job.answer;
  const { pages } = answer instanceof Pages ? answer : new Pages([answer as object]);
  if (page > pages.length) {
    const message = `The answer has ${plural(pages.length, "page")}`;
    fail("mcp.invalid_arguments", message, `Give a page from 1 to ${pages.length}.`);
  }
  // The data may have changed since work began that an earlier call left.
  const isLate = mayAnswerEarly && job.wasLeft;
  const shown = isLate
    ? { ...pages[page - 1], started_at: job.startedAt.toISOString() }
    : pages[page - 1];
  if (pages.length === 1) return shown;
  jobs.keep(job);
  return { ...shown, job: job.id, page, pages: pages.length };
}

// A person who cancels wants the queries stopped. A host that has run out of time cancels too.
function outlivesCancelling(job: Job, { signal, patienceMs }: CallContext): boolean {
  const isLong = Date.now() - job.startedAt.getTime() >= patienceMs * LONG_SHARE;
  return isLong || job.wasLeft || TIMED_OUT.test(String(signal.reason));
}

function stillRunning({ id, startedAt, progress }: Job): object {
  return {
    status: "running",
    job: id,
    started_at: startedAt.toISOString(),
    ...progress,
    message: "There is no result yet, and this is not a pass. Call collect with this job.",
  };
}
