import type { TimeLimit } from './protocol.js';

/** The C has no answer where it needs more than this. The Rust is then only suspected of a hang. */
export const BATCH_LIMIT: TimeLimit = { baseMs: 1000, microsPerByte: 100 };

/** For the C on an input that it has answered once. Tracing takes time, which must not cost it the answer. */
export const TRIAL_LIMIT: TimeLimit = { baseMs: 5000, microsPerByte: 500 };

/** For the instrumented builds of the C, on inputs that the plain one answers. */
export const INSTRUMENTED_LIMIT: TimeLimit = { baseMs: 30_000, microsPerByte: 3000 };

/** The Rust hangs where it needs more than this, alone, on an input that took the C so long. */
export function hangLimit(oracleMs: number): TimeLimit {
  return { baseMs: Math.ceil(5000 + 50 * oracleMs), microsPerByte: 0 };
}

/** As `hangLimit`, for another build of the same C. */
export function hangLimitForC(oracleMs: number): TimeLimit {
  return { baseMs: Math.ceil(1000 + 10 * oracleMs), microsPerByte: 0 };
}

/** While shrinking a mistake costs nothing, since the result is confirmed again. */
export function shrinkingLimit(oracleMs: number): TimeLimit {
  return { baseMs: Math.ceil(100 + 20 * oracleMs), microsPerByte: 0 };
}
