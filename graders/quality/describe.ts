import type { Quality } from './result.js';

export function describeQuality(_quality: Quality): string {
  return '';
}
