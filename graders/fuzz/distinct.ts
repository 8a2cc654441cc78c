/** The registers of a HyperLogLog, which runtime/src/serve/sketch.rs fills. Its standard error is 2.3%. */
export type Sketch = Uint8Array;

const REGISTERS = 2048;

export function emptySketch(): Sketch {
  return new Uint8Array(REGISTERS);
}

export function mergeSketch(total: Sketch, more: Sketch): void {
  for (let at = 0; at < REGISTERS; at++) total[at] = Math.max(total[at] ?? 0, more[at] ?? 0);
}

export function estimateDistinct(sketch: Sketch): number {
  const bias = 0.7213 / (1 + 1.079 / REGISTERS);
  const estimate = (bias * REGISTERS ** 2) / sketch.reduce((total, rank) => total + 2 ** -rank, 0);
  const unused = sketch.filter((rank) => rank === 0).length;
  // While few registers are in use, counting those is more exact.
  const isSparse = unused > 0 && estimate <= 2.5 * REGISTERS;
  return Math.round(isSparse ? REGISTERS * Math.log(REGISTERS / unused) : estimate);
}
