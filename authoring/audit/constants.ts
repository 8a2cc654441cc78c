const INTEGER = /^(0x[\da-f]+|[1-9]\d*|0)([ul]*)$/i;

/** A C literal plus one and minus one, each as an expression of its own. */
export function neighboursOf(literal: string): string[] {
  const [, digits, suffix] = INTEGER.exec(literal) ?? [];
  if (!digits) return [`(${literal} + 1)`, `(${literal} - 1)`];
  return [BigInt(digits) + 1n, BigInt(digits) - 1n].map((value) => {
    if (value < 0n) return `(-1${suffix})`;
    return /^0x/i.test(digits) ? `0x${value.toString(16)}${suffix}` : `${value}${suffix}`;
  });
}
