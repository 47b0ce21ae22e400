// Turns findings into messages, and sees them delivered. A watch and `run --notify` both use it.
import { join } from "node:path";
import type { Selected } from "../../checks/select.ts";
import { acquire } from "../../results/lock.ts";
import type { CheckResult } from "../../results/results.ts";
import type { Access } from "../../run/access.ts";
import type { Workspace } from "../../run/workspace.ts";
import { fail, problemOf } from "../../values/problem.ts";
import { quote } from "../../values/text.ts";
import { type Alerted, asHcl, type Audience } from "../subject.ts";
import { lettersOf } from "./messages.ts";
import { type Findings, newsIn } from "./news.ts";
import { needsRoster, type Roster, takeRoster } from "./offenders.ts";
import { Outbox, type OutboxSetting } from "./outbox.ts";
import { type AlertState, readState, stateText, unwritable, writeState } from "./state.ts";

const STATE_FILE = "alerts.json";
const LOCK_FILE = ".lock";

/** What a notifier works with. */
export interface NotifierSetting extends OutboxSetting {
  /** Whether to wait a while for another process that keeps the same state. */
  waits: boolean;
}

/** The one keeper of a folder's alerts. A message is stored before it is sent, so none is lost. */
export class Notifier implements Disposable {
  #outbox: Outbox;
  #storedText: string;

  private constructor(
    private readonly path: string,
    private readonly lock: Deno.FsFile,
    private readonly state: AlertState,
    private readonly setting: NotifierSetting,
  ) {
    this.#outbox = new Outbox(state, setting);
    this.#storedText = stateText(state);
    writeState(path, this.#storedText);
  }

  /** Takes over the state in a folder. It throws if that is in use, damaged or not writable. */
  static async open(folder: string, setting: NotifierSetting): Promise<Notifier> {
    const lockPath = join(folder, LOCK_FILE);
    const lock = openLock(folder, lockPath);
    try {
      if (!(setting.waits ? await acquire(lock, lockPath, {}) : lock.tryLockSync(true))) {
        const message = `Another graphcheck is sending these alerts, and holds ${quote(lockPath)}`;
        fail("watch.already_running", message, "Stop it first, or let it carry on.");
      }
      const path = join(folder, STATE_FILE);
      return new Notifier(path, lock, readState(path), setting);
    } catch (error) {
      lock.close();
      throw error;
    }
  }

  /** How many messages have not been delivered. */
  get waiting(): number {
    return this.state.letters.length;
  }

  /** Lists all offenders of a result, if that is what it takes to tell new ones next time. */
  async roster(
    alerted: Alerted & Selected,
    result: CheckResult,
    workspace: Workspace,
    access: Access,
  ): Promise<Roster | undefined> {
    const streak = this.state.checks.get(alerted.name);
    const isOfUse = alerted.to.length > 0 && !asHcl(alerted.check);
    if (!isOfUse || !needsRoster(result, streak)) return undefined;
    const now = new Date(this.setting.clock.now());
    const { salt } = this.state;
    return await takeRoster(alerted, { workspace, access, salt, now, known: streak?.digests });
  }

  /** Stores the messages that some findings call for. */
  tell(audience: Audience, findings: Findings): void {
    const news = newsIn(findings, audience, this.state, this.setting.clock.now());
    this.#outbox.add(lettersOf(news, audience), audience.addresses);
    this.#store();
  }

  /** Sends what waits, to each address that is not pausing after a failure. */
  async deliver({ addresses }: Audience, signal?: AbortSignal): Promise<void> {
    if (signal?.aborted) return;
    await Promise.all(
      this.#outbox.ready(addresses).map(async (address) => {
        await this.#outbox.send(address, signal);
        this.#store();
      }),
    );
  }

  /** Forgets the checks and databases that are no longer watched. Nobody is told. */
  keepOnly(checkNames: string[], databases: string[]): void {
    const { checks, outages } = this.state;
    for (const name of new Set(checks.keys()).difference(new Set(checkNames))) checks.delete(name);
    for (const name of new Set(outages.keys()).difference(new Set(databases))) outages.delete(name);
  }

  [Symbol.dispose](): void {
    this.lock.close();
  }

  // A full disk is no reason to keep quiet: the alerts still go out, from memory.
  #store(): void {
    const text = stateText(this.state);
    if (text === this.#storedText) return;
    try {
      writeState(this.path, text);
      this.#storedText = text;
    } catch (error) {
      this.setting.onProblem(problemOf(error));
    }
  }
}

function openLock(folder: string, path: string): Deno.FsFile {
  try {
    Deno.mkdirSync(folder, { recursive: true });
    return Deno.openSync(path, { create: true, write: true });
  } catch (error) {
    throw unwritable(folder, error);
  }
}
