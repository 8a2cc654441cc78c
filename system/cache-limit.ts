import { InputError } from './errors.js';

const UNITS: Record<string, number> = { B: 1, KB: 1e3, MB: 1e6, GB: 1e9, TB: 1e12 };

/** In bytes. */
export function cacheLimit(): number {
  const text = process.env.TRANSLATE_EVAL_CACHE_SIZE || '10GB';
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?) ?([KMGT]?B)$/.exec(text.trim().toUpperCase()) ?? [];
  const bytes = Math.round(Number(amount) * (UNITS[unit] ?? Number.NaN));
  if (Number.isSafeInteger(bytes)) return bytes;
  throw new InputError(`TRANSLATE_EVAL_CACHE_SIZE is "${text}". Set it to a size with a unit, such as 500MB or 20GB.`);
}

/** `1.5 GB`. */
export function sizeText(bytes: number): string {
  const [unit, scale] = Object.entries(UNITS).findLast(([, scale]) => bytes >= scale) ?? ['B', 1];
  return `${Number((bytes / scale).toFixed(1))} ${unit}`;
}
