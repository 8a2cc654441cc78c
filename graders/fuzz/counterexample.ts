import { gunzipSync, gzipSync } from 'node:zlib';
import { sha256 } from '../../system/hash.js';
import { count } from '../../system/text.js';
import type { Counterexample, ShownValue } from '../result.js';
import { bytesIn, type Tape, type Value } from './inputs.js';
import type { Draw, Ending } from './protocol.js';
import { decodeTape, encodeTape } from './tape.js';
import { type Failure, firstDifferingDraw, firstDifferingEmit } from './trial.js';
import { bytes, Reader } from './wire.js';

/** No more of a failure's earlier inputs than this are spelled out. */
const MOST_EARLIER_SHOWN = 8;

/** A failure as plain data for people, agents and the store. `earlier` are the inputs that must come before it. */
export function counterexampleOf(
  probe: string,
  failure: Failure,
  original: Failure,
  earlier: Draw[][],
): Counterexample {
  const { invocation } = failure.rust;
  const tapes = Buffer.concat([...earlier, failure.c.draws].map((tape) => bytes(encodeTape(tape))));
  return {
    id: sha256(Buffer.concat([Buffer.from(`${probe} ${failure.kind} `), tapes])).slice(0, 10),
    ...findingsOf(failure),
    draws: showAll(failure.c.draws),
    ...(invocation && { invocation: invocation.map((part) => show({ ...part, type: 'bytes' })) }),
    after:
      earlier.length > 0 ? { inputs: earlier.length, last: earlier.slice(-MOST_EARLIER_SHOWN).map(showAll) } : null,
    bytes: bytesIn(failure.c.draws),
    shrunkFrom: bytesIn(original.c.draws),
    tapes: gzipSync(tapes).toString('base64'),
  };
}

/** What the Rust did wrong, apart from the input that it did it on. */
export function findingsOf(failure: Failure): Pick<Counterexample, 'kind' | 'message' | 'difference'> {
  const index = firstDifferingEmit(failure);
  const [c = null, rust = null] = [failure.c, failure.rust].map(({ emits }) => {
    const emit = emits[index ?? -1];
    return emit && show(emit);
  });
  return {
    kind: failure.kind,
    message: messageFor(failure),
    difference: index === undefined ? null : { index, c, rust },
  };
}

export function tapesOf({ tapes }: Counterexample): Tape[] {
  return new Reader(gunzipSync(Buffer.from(tapes, 'base64'))).all((reader) => decodeTape(reader.bytes()));
}

function messageFor(failure: Failure): string {
  switch (failure.kind) {
    case 'mismatch':
      return 'the Rust emits something else than the C';
    case 'varies':
      return 'the Rust gave a wrong result once and the right one later, so it varies from run to run';
    case 'draws': {
      const at = firstDifferingDraw(failure) ?? 0;
      const [c, rust] = [describeDraw(failure.c.draws[at]), describeDraw(failure.rust.draws[at])];
      return `the Rust probe draws differently: draw ${at + 1} is ${c} in the C, and ${rust} in the Rust`;
    }
    case 'hang':
      return 'the Rust hangs';
    case 'stack-overflow':
      return 'the Rust overflows its stack';
    case 'memory':
      return 'the Rust runs out of memory';
    default:
      return `the Rust ${describeEnding(failure.rust.ending)}`;
  }
}

export function describeEnding(ending: Ending | null): string {
  if (ending?.type === 'stopped') return ending.note.replace(':\n', ': ');
  if (ending?.type === 'excess') return `is stopped for ${ending.note}`;
  if (ending?.type === 'exit') return `exits with code ${ending.code}`;
  if (ending?.type === 'signal' && ending.signal === 'SIGXFSZ') return 'writes far too much';
  return ending?.type === 'signal' ? `dies of ${ending.signal}` : 'ends early';
}

function describeDraw(draw: Draw | undefined): string {
  if (!draw) return 'nothing';
  const range =
    draw.type === 'int' ? ` from ${draw.min} to ${draw.max}` : ` of at most ${count(Number(draw.max), 'byte')}`;
  return `"${draw.name}", ${draw.type}${draw.type === 'float' ? '' : range}`;
}

function showAll(draws: Draw[]): ShownValue[] {
  return draws.map(show);
}

function show(shown: { name: string } & (Value | { type: 'skip' })): ShownValue {
  const { name, type } = shown;
  if (shown.type === 'skip') return { name, type, value: '' };
  if (shown.value instanceof Uint8Array) return { name, type, value: Buffer.from(shown.value).toString('hex') };
  return { name, type, value: Object.is(shown.value, -0) ? '-0' : String(shown.value) };
}
