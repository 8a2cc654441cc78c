import { EvaluatorError } from '../../system/errors.js';
import { DIGEST_BYTES, withFlagsOf } from './digests.js';
import { countOf, type Inputs, isBatch, slice, type Tape } from './inputs.js';
import type { Invocation, Reply, Request } from './protocol.js';
import { SideLost, type Sides } from './servers.js';
import { decodeTape } from './tape.js';
import { INSTRUMENTED_LIMIT } from './time-limits.js';

/** How runtime/src/program/mod.rs begins the note of a failure that is the machine's. */
const OUR_FAULT = 'could not run the program: ';

/**
 * The sides of a program probe. It has no Rust side, so the C probe describes each invocation in its own sandbox, and
 * the candidate's is sent only those.
 */
export function withInvocations(sides: Sides): Sides {
  const run: Sides['run'] = async (side, request) => {
    const reply = await sides.run(side, request);
    if (reply.ending?.type !== 'stopped' || !reply.ending.note.startsWith(OUR_FAULT)) return reply;
    throw new SideLost(side, `The ${side} side of ${sides.programs.probe} ${reply.ending.note}`);
  };
  const isDescribed = sides.programs.jobs.describing !== undefined;
  const runAny: Sides['run'] = (side, request) =>
    side === 'candidate' && isDescribed ? invoke(run, request) : run(side, request);
  return { ...sides, run: runAny, runExpecting: (side, { expected: _, ...request }) => runAny(side, request) };
}

/** A reply holds only so many bytes of invocations, so large ones take several rounds. */
async function invoke(run: Sides['run'], request: Omit<Request, 'expected'>): Promise<Reply> {
  const digests: Buffer[] = [];
  for (let left = request.inputs; ; ) {
    const described = await run('describing', { ...request, inputs: left, limit: INSTRUMENTED_LIMIT });
    const tapes = described.emits.flatMap((emit) =>
      emit.type === 'bytes' ? [decodeTape(Buffer.from(emit.value))] : [],
    );
    // A trace is of the last input alone, and no program remembers the others.
    const untraced = request.observe === 'last' ? described.digests.length / DIGEST_BYTES - 1 : 0;
    if (tapes.length === 0)
      throw new EvaluatorError('A program probe failed on an input that it had described before.');
    if (untraced > 0) return await invoke(run, { ...request, inputs: after(left, untraced) });

    const reply = await run('candidate', { ...request, inputs: tapes });
    digests.push(withFlagsOf(described.digests, reply.digests));
    left = after(left, tapes.length);
    if (!reply.ending && left.length > 0) continue;
    return { ...reply, digests: Buffer.concat(digests), draws: described.draws, invocation: partsOf(tapes.at(-1)) };
  }
}

/** All but the first so many. */
function after([first, ...rest]: Inputs[], count: number): Inputs[] {
  if (!first) return [];
  if (countOf(first) <= count) return after(rest, count - countOf(first));
  return [isBatch(first) ? slice(first, count) : first, ...rest];
}

/** As runtime/src/program/invocation.rs lays them out. */
function partsOf([_count, ...values]: Tape = []): Invocation {
  const bytesAt = (index: number): Buffer => Buffer.from(values[index]?.value as Uint8Array);
  return Array.from({ length: values.length / 2 }, (_, part) => ({
    name: bytesAt(2 * part).toString(),
    value: bytesAt(2 * part + 1),
  }));
}
