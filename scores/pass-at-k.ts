/** The chance that `k` of the attempts, drawn without replacement, hold a success. Undefined for more than there are. */
export function passAtK(attempts: number, successes: number, k: number): number | undefined {
  if (k > attempts) return undefined;
  let allFail = 1;
  for (let drawn = 0; drawn < k; drawn++) allFail *= Math.max(0, attempts - successes - drawn) / (attempts - drawn);
  return 1 - allFail;
}
