import type { Project } from '../c/project.js';
import type { Random } from '../random.js';
import { type Rewriting, type Site, STRINGIFIED, siteBySite, withoutProbes } from './operator.js';

const INTEGER = /^(0x[\da-f]+|0b[01]+|0[0-7]*|[1-9]\d*)(u?l{0,2}|l{1,2}u)$/i;

/** A literal has the first of these that holds its value, and that its suffix and base allow. */
const TYPES = [
  { suffix: '', longs: 0, isUnsigned: false, limit: 2n ** 31n },
  { suffix: 'U', longs: 0, isUnsigned: true, limit: 2n ** 32n },
  { suffix: 'L', longs: 1, isUnsigned: false, limit: 2n ** 63n },
  { suffix: 'UL', longs: 1, isUnsigned: true, limit: 2n ** 64n },
  { suffix: 'LL', longs: 2, isUnsigned: false, limit: 2n ** 63n },
];

/** `100` becomes `(37 + 63)`, wherever an integer is written outside a directive. */
export function unfoldConstants(project: Project, random: Random): Rewriting {
  const { stringified, pasted } = project.spelling;
  return siteBySite(project, withoutProbes(project), ({ code }) =>
    code.tokens
      .filter(({ text }) => INTEGER.test(text))
      .map((token): Site => {
        if (stringified.has(token)) return STRINGIFIED;
        if (pasted.has(token)) return 'a macro pastes it';
        return [{ ...token, text: unfold(token.text, random(1, 100)) }];
      }),
  );
}

/** A constant expression of the literal's value and type, so it serves as a case, a size or a null pointer too. */
function unfold(literal: string, part: number): string {
  const [, digits = '', written = ''] = INTEGER.exec(literal) ?? [];
  const value = BigInt(digits.replace(/^0(?=\d)/, '0o'));
  const [longs, isUnsigned] = [written.replace(/u/i, '').length, /u/i.test(written)];
  const fits = (type: (typeof TYPES)[number]): boolean =>
    value < type.limit && type.longs >= longs && (type.isUnsigned === isUnsigned || (!isUnsigned && digits[0] === '0'));
  const suffix = TYPES.find(fits)?.suffix ?? 'ULL';

  const rest = value - BigInt(part);
  const size = rest < 0n ? -rest : rest;
  const spelled = /^0x/i.test(digits) ? `0x${size.toString(16)}` : String(size);
  return `(${part}${suffix} + ${rest < 0n ? '-' : ''}${spelled}${suffix})`;
}
