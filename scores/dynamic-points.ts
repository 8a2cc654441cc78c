/** One entrant's attempt at a corpus. A solver that was not timed has an infinite `runTime`. */
export type Entry = { isSolved: boolean; runTime: number };

/** What each entrant gets for one corpus: more where few solved it, and up to 1 more for being among the fastest. */
export function dynamicPoints(basePoints: number, entries: readonly Entry[]): number[] {
  const solvers = entries.filter(({ isSolved }) => isSolved);
  const challenge = basePoints * (1 - solvers.length / entries.length);
  return entries.map(({ isSolved, runTime }) =>
    isSolved ? challenge + solvers.filter((other) => other.runTime >= runTime).length / solvers.length : 0,
  );
}
