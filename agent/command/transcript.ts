import { sum } from '../../system/collections.js';
import { count } from '../../system/text.js';
import { ofType } from '../events.js';
import type { Log } from '../log.js';
import { withoutKeyShapes } from '../model/secrets.js';
import type { Scrub } from './secrets.js';

/** In characters: the start of an attempt's output, and the end of each time that its program ran. */
const MOST_AT_START = 1_000_000;
const MOST_AT_END = 50_000;

const LAST_LINES = { count: 10, characters: 2000 };

/** What a program prints, on its way into the log: scrubbed, and with the middle of a flood left out. */
export class Transcript {
  readonly #log: Log;
  readonly #scrub: Scrub;
  readonly #longestSecret: number;
  #room: number;
  /** It may end in the first part of a secret. */
  #held = '';
  #start = '';
  #end = '';
  #charactersCut = 0;
  #latest = '';

  constructor(log: Log, scrub: Scrub, longestSecret: number) {
    this.#log = log;
    this.#scrub = scrub;
    this.#longestSecret = longestSecret;
    this.#room = Math.max(0, MOST_AT_START - sum(ofType(log.events, 'output').map(({ text }) => text.length)));
  }

  add(text: string): void {
    const scrubbed = this.#scrub(this.#held + text);
    const safe = Math.max(0, scrubbed.length - this.#longestSecret);
    this.#held = scrubbed.slice(safe);
    this.#keep(scrubbed.slice(0, safe));
  }

  /** Notes the whole lines that are ready. */
  note(): void {
    const length = this.#room > 0 ? this.#start.lastIndexOf('\n') + 1 : this.#start.length;
    this.#noteText(this.#start.slice(0, length));
    this.#start = this.#start.slice(length);
  }

  /** For when the program has ended. */
  noteRest(): void {
    this.#keep(this.#held);
    const gap = this.#charactersCut > 0 ? `\n[${count(this.#charactersCut, 'character')} cut]\n` : '';
    this.#noteText(this.#start + gap + this.#end);
  }

  lastLines(): string {
    return storable(this.#latest.trim().split('\n').slice(-LAST_LINES.count).join('\n'));
  }

  #keep(text: string): void {
    const fitting = Math.min(this.#room, text.length);
    this.#room -= fitting;
    this.#start += text.slice(0, fitting);
    const end = this.#end + text.slice(fitting);
    this.#end = end.slice(-MOST_AT_END);
    this.#charactersCut += end.length - this.#end.length;
    this.#latest = (this.#latest + text).slice(-LAST_LINES.characters);
  }

  #noteText(text: string): void {
    if (text) this.#log.note({ type: 'output', text: storable(text) });
  }
}

/** A program may print a key that we were not told of, such as one from a file that it was given. */
function storable(text: string): string {
  return withoutKeyShapes(text).toWellFormed();
}
