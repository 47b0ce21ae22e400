// The messages that wait. Each address gets its own in order, and none waits for another address.
import type { Address } from "../../project/watch_settings.ts";
import type { Problem } from "../../values/problem.ts";
import { plural } from "../../values/text.ts";
import type { Clock } from "../clock.ts";
import { post } from "../post.ts";
import type { AlertState, Letter } from "./state.ts";

/** The pause after a failed delivery. It doubles each time, up to the longest. */
const FIRST_PAUSE_MS = 5000;
const LONGEST_PAUSE_MS = 300_000;

/** How many characters may wait for one address. Past that, the oldest messages go. */
const WAITING_LIMIT = 4 * 2 ** 20;

/** These say that the message is at fault. Sending it again would only hold up the rest. */
const MESSAGE_REFUSED = [400, 413, 422];

/** What an outbox works with. */
export interface OutboxSetting {
  clock: Clock;
  onProblem(problem: Problem): void;
}

/** Delivers the letters of a state. Its owner stores that state. */
export class Outbox {
  #sending = new Set<string>();
  /** By address, while its deliveries fail. */
  #pauses = new Map<string, { ms: number; from: number }>();

  constructor(private readonly state: AlertState, private readonly setting: OutboxSetting) {}

  /** Adds letters, and drops those that can never be delivered or no longer fit. */
  add(letters: Letter[], addresses: Address[]): void {
    const lastOfSubject = new Map(this.state.letters.map((it) => [subjectOf(it), it]));
    for (const letter of letters) {
      const last = letter.repeats && lastOfSubject.get(subjectOf(letter));
      if (last && last.repeats?.status === letter.repeats!.status) last.body = letter.body;
      else this.state.letters.push(letter);
    }
    const room = new Map(addresses.map(({ id }) => [id, WAITING_LIMIT]));
    const kept = this.state.letters.toReversed().filter(({ to, body }) => {
      room.set(to, (room.get(to) ?? 0) - body.length);
      return room.get(to)! >= 0;
    });
    const dropped = this.state.letters.length - kept.length;
    this.state.letters = kept.reverse();
    if (dropped === 0) return;
    const message = `Gave up ${
      plural(dropped, "message")
    }, whose address was removed or has too many waiting`;
    this.#report(message, "The report shows how things stand.");
  }

  /** The addresses that have letters, and are neither being sent to nor pausing. */
  ready(addresses: Address[]): Address[] {
    const now = this.setting.clock.now();
    return addresses.filter(({ id }) => {
      const pause = this.#pauses.get(id);
      const isPausing = pause && now >= pause.from && now < pause.from + pause.ms;
      return !isPausing && !this.#sending.has(id) && this.#next(id);
    });
  }

  /** Sends an address its letters, until one of them fails. */
  async send({ id, label, url }: Address, signal?: AbortSignal): Promise<void> {
    // Two entries of `notify` may be one address, for two owners.
    if (this.#sending.has(id)) return;
    this.#sending.add(id);
    try {
      for (let letter = this.#next(id); letter; letter = this.#next(id)) {
        const { body } = letter;
        const refusal = await post({ url: url(), body, contentType: "application/json", signal });
        if (refusal && !MESSAGE_REFUSED.includes(refusal.status ?? 0)) {
          return this.#pause(id, `An alert did not reach ${label}: ${refusal.why}`);
        }
        if (refusal) {
          const fix = 'It is not sent again. Check that the address takes JSON with a "text".';
          this.#report(`An alert was refused by ${label}: ${refusal.why}`, fix);
        }
        this.#pauses.delete(id);
        this.state.letters = this.state.letters.filter((it) => it !== letter);
      }
    } finally {
      this.#sending.delete(id);
    }
  }

  #next(id: string): Letter | undefined {
    return this.state.letters.find(({ to }) => to === id);
  }

  #pause(id: string, message: string): void {
    const last = this.#pauses.get(id)?.ms;
    const ms = last ? Math.min(2 * last, LONGEST_PAUSE_MS) : FIRST_PAUSE_MS;
    this.#pauses.set(id, { ms, from: this.setting.clock.now() });
    this.#report(
      message,
      "It is kept, and will be sent again. If this goes on, check the address.",
    );
  }

  #report(message: string, fix: string): void {
    this.setting.onProblem({ code: "notify.not_delivered", message, fix });
  }
}

function subjectOf({ to, repeats }: Letter): string {
  return JSON.stringify([to, repeats?.subject]);
}
