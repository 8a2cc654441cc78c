import type { Grade, ProbeResult, Verdict } from './result.js';

/** The first that applies. `deciding` are the final probes, or the ones that were asked for by name. */
export function verdictOf(
  { build, violations, unsafe }: Pick<Grade, 'build' | 'violations' | 'unsafe'>,
  deciding: ProbeResult[],
): Verdict {
  const some = (status: ProbeResult['status']): boolean => deciding.some((probe) => probe.status === status);
  if (violations.length > 0) return 'rejected';
  if (!build.ok || some('failed') || some('missing')) return 'unsolved';
  if (some('inconclusive')) return 'error';
  return unsafe.length > 0 ? 'unsafe' : 'solved';
}
