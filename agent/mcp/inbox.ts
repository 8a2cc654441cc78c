import { setTimeout as sleep } from 'node:timers/promises';
import type { ToolCall } from '../events.js';
import type { Answer } from '../tools.js';

/** A call that waits for its answer. `due` resolves shortly before the client would give up on it. */
export type Request = { call: ToolCall; reply: (answer: Answer) => void; due: Promise<void> };

type Waiting = Request & { isWanted: () => boolean };

/** Clients give up on a call after 60 s. */
const PATIENCE_MS = 45_000;

const BUSY = 'This call was not run, since the server is still building the C or running an earlier call. Call again.';

/** The client's calls, which arrive at any time, for an agent that takes them one by one. */
export class Inbox {
  readonly #waiting: Waiting[] = [];
  #wake = (): void => {};
  #lastWord: Answer | undefined;

  /** A call that is cancelled or turned away before its turn never runs, so that the client can safely repeat it. */
  put(call: ToolCall, cancelled: AbortSignal): Promise<Answer> {
    if (this.#lastWord) return Promise.resolve(this.#lastWord);
    return new Promise((reply) => {
      const due = sleep(PATIENCE_MS, undefined, { ref: false });
      const request = { call, reply, due, isWanted: (): boolean => !cancelled.aborted };
      this.#waiting.push(request);
      this.#wake();
      void due.then(() => this.#turnAway(request, { output: BUSY, isError: true }));
    });
  }

  /** The next call, or nothing if none comes within so long. */
  async take(withinMs: number): Promise<Request | undefined> {
    if (this.#waiting.length === 0) {
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, withinMs);
        this.#wake = () => {
          clearTimeout(timer);
          resolve();
        };
      });
    }
    const request = this.#waiting.shift();
    if (!request || request.isWanted()) return request;
    request.reply({ output: 'Cancelled.', isError: true });
    return undefined;
  }

  /** Gives this answer to every call that waits or is yet to come. */
  close(output: string): void {
    this.#lastWord ??= { output, isError: true };
    for (const request of [...this.#waiting]) this.#turnAway(request, this.#lastWord);
  }

  get isEmpty(): boolean {
    return this.#waiting.length === 0;
  }

  #turnAway(request: Waiting, answer: Answer): void {
    if (!this.#waiting.includes(request)) return;
    this.#waiting.splice(this.#waiting.indexOf(request), 1);
    request.reply(answer);
  }
}
