// The loop of a watch. Once a second it starts what is due, and waits for none of it.
import { tallyWithNames } from "../report/run_facts.ts";
import { locatedMessage, messageOf, type Problem } from "../values/problem.ts";
import { plural } from "../values/text.ts";
import { Slots } from "../work/slots.ts";
import type { Notifier } from "./alerts/notifier.ts";
import { Board, type Standing } from "./board.ts";
import type { Clock } from "./clock.ts";
import { databasesOf } from "./databases.ts";
import { History } from "./history.ts";
import type { PlannedCheck, WatchPlan } from "./plan.ts";
import type { Reading } from "./reading.ts";
import { Reloader } from "./reload.ts";
import { type RoundReading, runRound } from "./round.ts";
import type { Watched } from "./subject.ts";

/** How long the alerts of a round wait for its slow checks, so as to go out in one message. */
const GATHER_MS = 30_000;

/** How long a watch that is told to stop gives its rounds and deliveries to finish. */
const STOP_GRACE_MS = 10_000;

/** The checks of a config.hcl share no scans, and are often on several databases. */
const HCL_CONCURRENCY = 8;

/** What a watcher works with. */
export interface WatcherSetting {
  watched: Watched;
  folder: string;
  notifier: Notifier;
  clock: Clock;
  concurrency?: number;
  log(line: string): void;
}

/** Figures about the watch itself. */
export interface WatchFigures {
  rounds: number;
  /** How often a check's last result was used again. */
  reused: number;
  /** When a round last ended with every database answering. */
  lastGoodRoundAt?: number;
  filesAreValid: boolean;
  alertsWaiting: number;
}

/** The readings of a round that the notifier has not been given yet. */
interface Gathered {
  readings: Map<string, Reading>;
  since: number;
}

/** Runs the checks of a plan on their schedules, until it is stopped. */
export class Watcher {
  #board = new Board();
  #slots = new Slots(1);
  /** The share that slow checks keep to, which leaves a slot for the others. */
  #slowSlots = new Slots(1, this.#slots);
  #history: History;
  #reloader: Reloader;
  #ticking: Disposable;
  #cancel = new AbortController();
  #cancelAt?: number;
  #isReloading = false;
  #tasks = new Set<Promise<void>>();
  #gathered = new Set<Gathered>();
  #figures: Omit<WatchFigures, "alertsWaiting"> = { rounds: 0, reused: 0, filesAreValid: true };

  constructor(private plan: WatchPlan, private readonly setting: WatcherSetting) {
    this.#history = new History(setting.folder);
    this.#reloader = new Reloader(setting.watched, plan.stamp);
    this.#adopt(plan);
    this.#ticking = setting.clock.everySecond(() => this.#tick());
    this.#tick();
  }

  /** How each check stands. */
  standings(): Standing[] {
    return this.#board.standings(this.setting.clock.now());
  }

  /** How the watch itself is doing. */
  figures(): WatchFigures {
    return { ...this.#figures, alertsWaiting: this.setting.notifier.waiting };
  }

  /** The HTML report of how things stand, once there is a result. */
  report(): Promise<string | undefined> {
    return this.#history.report(this.plan, this.standings());
  }

  /** Waits until no round and no delivery is under way. */
  async idle(): Promise<void> {
    while (this.#tasks.size > 0) await Promise.all(this.#tasks);
  }

  /** Starts nothing more, and lets what is under way finish. What takes too long is cancelled. */
  async stop(): Promise<void> {
    this.#cancelAt ??= this.setting.clock.now() + STOP_GRACE_MS;
    await this.idle();
    this.#ticking[Symbol.dispose]();
  }

  #tick(): void {
    const now = this.setting.clock.now();
    if (this.#cancelAt === undefined) this.#startWhatIsDue(now);
    else if (now >= this.#cancelAt) this.#cancel.abort();
    const gatherMs = this.plan.audience.isHcl ? 0 : GATHER_MS;
    for (const gathered of this.#gathered) {
      if (now - gathered.since >= gatherMs) this.#tell(gathered);
    }
    this.#deliver();
  }

  #startWhatIsDue(now: number): void {
    if (this.#isReloading) return;
    if (this.#reloader.hasSettledEdit()) return this.#track(this.#reload());
    this.#startRound(now);
  }

  #startRound(now: number): void {
    const due = this.#board.takeDue(now);
    if (due.length === 0) return;
    // The notifier must hear of a check's last result before it hears of the next.
    for (const gathered of this.#gathered) {
      if (due.some(({ name }) => gathered.readings.has(name))) this.#tell(gathered);
    }
    this.#track(this.#round(due, now));
  }

  async #round(due: PlannedCheck[], startedAt: number): Promise<void> {
    const { clock, notifier } = this.setting;
    const gathered: Gathered = { readings: new Map(), since: startedAt };
    const unfinished = new Set(due.map(({ name }) => name));
    const onReading = (reading: RoundReading): void => {
      unfinished.delete(reading.of.name);
      if (reading.isReused) this.#figures.reused++;
      if (this.#board.record(reading, clock.now())) gathered.readings.set(reading.of.name, reading);
    };
    const slow = this.#board.slowChecks();
    const lanes = Map.groupBy(due, ({ name }) => slow.has(name) ? this.#slowSlots : this.#slots);
    this.#gathered.add(gathered);
    const outcomes = await Promise.allSettled([...lanes].map(([slots, checks]) =>
      runRound(checks, {
        plan: this.plan,
        now: new Date(startedAt),
        slots,
        signal: this.#cancel.signal,
        notifier,
        lastReading: (name) => this.#board.lastReading(name),
        onReading,
      })
    ));
    this.#board.release(unfinished);
    this.#gathered.delete(gathered);
    this.#tell(gathered);
    if (this.#cancel.signal.aborted) return;
    for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
    this.#figures.rounds++;
    // A database that is down may have had no check in this round.
    const isGood = this.standings().every(({ reading }) => reading?.down === undefined);
    if (isGood) this.#figures.lastGoodRoundAt = clock.now();
    await this.#store();
  }

  async #store(): Promise<void> {
    const standings = this.standings();
    if (!standings.some(({ reading }) => reading)) return;
    const results = await this.#history.storeIfNew(this.plan, standings);
    if (results) this.setting.log(results.run.error?.message ?? tallyWithNames(results));
  }

  #tell(gathered: Gathered): void {
    if (gathered.readings.size === 0) return;
    const readings = [...gathered.readings.values()];
    gathered.readings.clear();
    gathered.since = this.setting.clock.now();
    this.setting.notifier.tell(this.plan.audience, { readings });
    this.#deliver();
  }

  #deliver(): void {
    this.#track(this.setting.notifier.deliver(this.plan.audience, this.#cancel.signal));
  }

  async #reload(): Promise<void> {
    this.#isReloading = true;
    const reloaded = await this.#reloader.reload();
    this.#isReloading = false;
    if ("plan" in reloaded) {
      this.setting.log(`Reloaded: ${plural(reloaded.plan.checks.length, "check")}`);
      this.#adopt(reloaded.plan);
    } else {
      this.setting.log("The edited files do not load, so the last good checks keep running:");
      for (const it of reloaded.problems) this.setting.log(`${locatedMessage(it)}. ${it.fix}`);
      this.#noteFiles(reloaded.problems[0]);
    }
    if (this.#cancelAt === undefined) this.#startRound(this.setting.clock.now());
  }

  #adopt(plan: WatchPlan): void {
    const { clock, concurrency, notifier, log } = this.setting;
    const { audience, workspace, checks, profile } = plan;
    this.plan = plan;
    this.#slots.size = concurrency ??
      (audience.isHcl ? HCL_CONCURRENCY : workspace.engine.concurrency);
    this.#slowSlots.size = Math.max(1, this.#slots.size - 1);
    this.#board.adopt(checks, clock.now());
    const databases = checks.flatMap(({ check }) => databasesOf(check, workspace, profile));
    notifier.keepOnly(checks.map(({ name }) => name), databases);
    for (const note of plan.notes) log(note);
    this.#noteFiles(null);
  }

  #noteFiles(problem: Problem | null): void {
    this.#figures.filesAreValid = problem === null;
    this.setting.notifier.tell(this.plan.audience, { readings: [], files: problem });
    this.#deliver();
  }

  // Nothing that goes wrong in one task may end the watch.
  #track(work: Promise<unknown>): void {
    const task = work.then(() => {}, (error) => this.setting.log(messageOf(error)))
      .finally(() => this.#tasks.delete(task));
    this.#tasks.add(task);
  }
}
