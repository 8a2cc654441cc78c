import { EvaluatorError, messageOf } from '../../system/errors.js';
import type { Request } from './protocol.js';
import { SideLost, type Sides } from './servers.js';

/** Of an error, only its message gets out of a worker. */
const BLAMED = 'the Rust brings its own process down, outside any input. ';

/**
 * A side may be lost to the machine, or to the candidate: to code that runs before `main`, say, or writes where it must
 * not. It is the candidate's doing if that happens twice, while the C, on the same runtime, answers in between.
 * Otherwise a wrong translation could trade `unsolved` for `error`.
 */
export function withBlame(sides: Sides): Sides {
  const guard = async <T>(request: Request, ask: () => Promise<T>): Promise<T> => {
    try {
      return await ask();
    } catch (error) {
      if (!isLostCandidate(error)) throw error;
    }
    await sides.run('plain', { ...request, expected: undefined });
    return await ask().catch((error: unknown) => {
      throw isLostCandidate(error) ? new EvaluatorError(BLAMED + messageOf(error)) : error;
    });
  };
  return {
    ...sides,
    run: (side, request) => guard(request, () => sides.run(side, request)),
    runExpecting: (side, request) => guard(request, () => sides.runExpecting(side, request)),
  };
}

/** Why the probe has failed, where this error is the candidate's doing. */
export function blameIn(error: unknown): string | undefined {
  return messageOf(error).startsWith(BLAMED) ? messageOf(error) : undefined;
}

function isLostCandidate(error: unknown): boolean {
  return error instanceof SideLost && error.side === 'candidate';
}
