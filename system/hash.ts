import { createHash } from 'node:crypto';

export function sha256(data: string | Uint8Array): string {
  return createHash('sha256').update(data).digest('hex');
}

/** The hash of a JSON value. The order of keys counts. */
export function hashOf(value: unknown): string {
  return sha256(JSON.stringify(value));
}
