import { count } from '../../system/text.js';
import type { Counterexample, ShownValue } from '../result.js';
import { bytesIn } from './inputs.js';
import type { Draw, Emit, Ending } from './protocol.js';
import { type Failure, firstDifferingDraw } from './trial.js';

/** A failure as plain data for people, agents and the store. */
export function counterexampleOf(failure: Failure, original: Failure, earlier: Draw[][]): Counterexample {
  const [history, input] = failure.inputs;
  const after =
    input && history && !Array.isArray(history) ? { inputs: history.count, last: earlier.map(showAll) } : null;
  return {
    kind: failure.kind,
    message: messageFor(failure),
    draws: showAll(failure.c.draws),
    difference: firstDifference(failure),
    after,
    bytes: bytesIn(failure.c.draws),
    shrunkFrom: bytesIn(original.c.draws),
  };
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

function describeEnding(ending: Ending | null): string {
  if (ending?.type === 'stopped') return ending.note.replace(':\n', ': ');
  if (ending?.type === 'exit') return `exits with code ${ending.code}`;
  return ending?.type === 'signal' ? `dies of ${ending.signal}` : 'ends early';
}

function describeDraw(draw: Draw | undefined): string {
  if (!draw) return 'nothing';
  const range =
    draw.type === 'int' ? ` from ${draw.min} to ${draw.max}` : ` of at most ${count(Number(draw.max), 'byte')}`;
  return `"${draw.name}", ${draw.type}${draw.type === 'float' ? '' : range}`;
}

function firstDifference({ c, rust }: Failure): Counterexample['difference'] {
  // Where the Rust ended early, what it never got to emit is no difference.
  const comparable = rust.ending ? rust.emits.length : Math.max(c.emits.length, rust.emits.length);
  for (let index = 0; index < comparable; index++) {
    const [expected, actual] = [c.emits[index], rust.emits[index]].map((emit) => (emit ? show(emit) : null));
    if (expected?.type !== actual?.type || expected?.value !== actual?.value) {
      return { index, c: expected ?? null, rust: actual ?? null };
    }
  }
  return null;
}

function showAll(draws: Draw[]): ShownValue[] {
  return draws.map(show);
}

function show(shown: Emit): ShownValue {
  const { name, type } = shown;
  if (shown.type === 'skip') return { name, type, value: '' };
  if (shown.value instanceof Uint8Array) return { name, type, value: Buffer.from(shown.value).toString('hex') };
  return { name, type, value: Object.is(shown.value, -0) ? '-0' : String(shown.value) };
}
