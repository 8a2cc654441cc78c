import type { Verdict } from '../graders/result.js';

export const EXIT = { ok: 0, failed: 1, badInput: 2, couldNotTell: 3 } as const;

export function exitCodeOf(verdict: Verdict): number {
  if (verdict === 'solved') return EXIT.ok;
  return verdict === 'error' ? EXIT.couldNotTell : EXIT.failed;
}
