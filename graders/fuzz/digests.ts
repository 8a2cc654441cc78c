/** A side answers each input with 8 bytes, as runtime/src/digest.rs makes them. */
export const DIGEST_BYTES = 8;

const [SKIPPED, REPEAT] = [1, 2];

export function digestAt(digests: Buffer, offset: number): bigint {
  return digests.readBigUInt64LE(offset * DIGEST_BYTES);
}

export function digestsBetween(digests: Buffer, start: number, end?: number): Buffer {
  return digests.subarray(start * DIGEST_BYTES, end === undefined ? end : end * DIGEST_BYTES);
}

/** The digest of the last input, unless the fork ended early. */
export function lastDigest({ digests, ending }: { digests: Buffer; ending: object | null }): bigint | undefined {
  return ending ? undefined : digestAt(digests, digests.length / DIGEST_BYTES - 1);
}

export function isRepeat(digest: bigint): boolean {
  return (digest & BigInt(REPEAT)) !== 0n;
}

/** Only the side that made the inputs knows which are repeats. */
export function withFlagsOf(made: Buffer, digests: Buffer): Buffer {
  const flags = SKIPPED | REPEAT;
  return Buffer.from(
    digests.map((byte, at) => (at % DIGEST_BYTES ? byte : (byte & ~flags) | ((made[at] ?? 0) & flags))),
  );
}

/** A numbered input that repeats a lower one is neither. */
export function countDigests(digests: Buffer): { inputs: number; skipped: number } {
  let [skipped, repeats] = [0, 0];
  for (let at = 0; at < digests.length; at += DIGEST_BYTES) {
    const flags = digests[at] ?? 0;
    skipped += flags & SKIPPED;
    repeats += (flags & REPEAT) >> 1;
  }
  return { inputs: digests.length / DIGEST_BYTES - skipped - repeats, skipped };
}

/** The offsets at which `digests` differs from the start of `expected`. */
export function differences(digests: Buffer, expected: Buffer): number[] {
  if (digests.equals(expected.subarray(0, digests.length))) return [];
  const offsets = Array.from({ length: digests.length / DIGEST_BYTES }, (_, offset) => offset);
  return offsets.filter((offset) => digestAt(digests, offset) !== digestAt(expected, offset));
}
