/** Literals as C and Rust spell them. */

export type Language = 'c' | 'rust';

const ESCAPES: Record<string, string> = { a: '\x07', b: '\b', e: '\x1b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

export function numberOf(literal: string, language: Language): bigint | number | undefined {
  const [, sign, digits = ''] = /^([-+]?)(.*)/s.exec(literal.toLowerCase().replace(/['_]/g, '')) ?? [];
  const whole = /^(0x[\da-f]+|0o[0-7]+|0b[01]+|\d+)(?:[ul]*|[iu](?:\d+|size))$/.exec(digits)?.[1];
  if (whole === undefined) {
    const float = Number.parseFloat(`${sign}${digits}`);
    return Number.isNaN(float) || digits.startsWith('0x') ? undefined : float;
  }
  const size = BigInt(language === 'c' && /^0[0-7]+$/.test(whole) ? `0o${whole}` : whole);
  return sign === '-' ? -size : size;
}

/** The bytes of a string or a character, one in each character of the result. */
export function bytesOf(literal: string): string {
  const [, prefix = '', , body = ''] = /^(\w*#*)(["'])(.*)\2#*$/s.exec(literal) ?? [];
  if (prefix.includes('r')) return utf8(body);
  return utf8(body).replace(/\\(?:x([\da-f]{1,2})|([0-7]{1,3})|u\{([\da-f]{1,5})\}|(\n\s*)|(.))/gis, (...match) => {
    const [, hex, octal, codePoint, lineBreak, other = ''] = match as (string | undefined)[];
    if (codePoint) return utf8(String.fromCodePoint(Number.parseInt(codePoint, 16)));
    if (hex || octal) return String.fromCharCode(Number.parseInt(hex ?? octal ?? '', hex ? 16 : 8) & 0xff);
    return lineBreak ? '' : (ESCAPES[other] ?? other);
  });
}

function utf8(text: string): string {
  return Buffer.from(text).toString('latin1');
}
