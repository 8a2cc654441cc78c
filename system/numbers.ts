import type { Problem } from './errors.js';

/**
 * What three digits after a single mark usually are. An amount, such as a count or a budget, runs to thousands. A rate,
 * such as a price or a temperature, runs to thousandths.
 */
export type Scale = 'amount' | 'rate';

const PLAIN = /^[-+]?(\d[\d_]*(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
const GROUPED = /^([-+]?[1-9]\d{0,2}([,.'’\s])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/;
/** Not `1000,000`, which may as well lack a comma. */
const DECIMAL_COMMA = /^[-+]?(0,\d+|\d+,(?!\d{3}$)\d+)$/;
const TWO_WAYS = /^([-+]?[1-9]\d{0,2})([.,])(\d{3})$/;

/** Reads a number with any country's separators, unless they leave it open. NaN where the text is no number. */
export function parseNumber(written: string, scale: Scale): number | Problem {
  const text = written.trim();
  const [, before, mark, after] = TWO_WAYS.exec(text) ?? [];
  if (mark) {
    const [large, small] = [Number(`${before}${after}`), Number(`${before}.${after}`)];
    if (mark === (scale === 'amount' ? ',' : '.')) return scale === 'amount' ? large : small;
    const unmistakable = TWO_WAYS.test(String(small)) && scale === 'amount' ? `${small}0` : small;
    return { problem: `could be ${large} or ${unmistakable}. Write the one that you mean` };
  }
  const [, whole, separator = '', fraction = '0'] = GROUPED.exec(text) ?? [];
  if (whole) return Number(`${whole.replaceAll(separator, '')}.${fraction}`);
  const pointed = DECIMAL_COMMA.test(text) ? text.replace(',', '.') : text;
  return PLAIN.test(pointed) ? Number(pointed.replaceAll('_', '')) : Number.NaN;
}
