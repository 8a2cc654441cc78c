import { messageOf } from '../../system/errors.js';

/** One piece of Python's syntax: an escape, a class, a comment, the start of a group, a count or a character. */
const PIECE =
  /\\(?:x\p{AHex}{2}|u\p{AHex}{4}|U\p{AHex}{8}|0[0-7]{0,2}|[0-7]{3}|\d\d?|.)|\[\^?\]?(?:\\.|[^\]\\])*\]|\(\?#[^)]*\)|\(\?P=\w+\)|\(\?[a-z]+\)|\(\?(?:P?<\w+>|<?[=!]|[a-z]*(?:-[a-z]+)?:|.)|\{(?:\d+|\d*,\d*)\}|./suy;

const CLASS_MEMBER = String.raw`\\(?:x\p{AHex}{2}|u\p{AHex}{4}|U\p{AHex}{8}|[0-7]{1,3}|.)|.`;
const CLASS_RANGE = new RegExp(`(${CLASS_MEMBER})(?:-(${CLASS_MEMBER}))?`, 'gsu');

const CONTROLS: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

const ASCII_SETS: Record<string, string> = { d: '0-9', s: '\\t-\\r ', w: '0-9A-Za-z_' };
const UNICODE_SETS: Record<string, string> = {
  d: '\\p{Nd}',
  s: '\\p{White_Space}\\x1c-\\x1f',
  w: '\\p{L}\\p{N}_',
};

/** The regex that finds what Python's `re.search` finds with this pattern. It throws for what JavaScript lacks. */
export function fromPython(pattern: string): RegExp {
  // The flags of the whole, and then of each group that is open.
  const scopes = [''];
  let source = '';
  for (let at = 0; at < pattern.length; ) {
    PIECE.lastIndex = at;
    const piece = PIECE.exec(pattern)?.[0] ?? '';
    const flags = scopes.at(-1) ?? '';
    const [, on = '', off = '', end] = /^\(\?([aimsux]*)(?:-([imsx]+))?([:)])$/.exec(piece) ?? [];
    at += piece.length;

    if (flags.includes('x') && /^[\t-\r #]$/.test(piece)) {
      if (piece === '#') at = `${pattern}\n`.indexOf('\n', at);
    } else if (end === ')') {
      scopes[scopes.length - 1] += on;
    } else if (end === ':') {
      if (flags.includes('i') ? off.includes('i') : on.includes('i')) unsupported(piece);
      scopes.push([...flags, ...on].filter((flag) => !off.includes(flag)).join(''));
      source += '(?:';
    } else {
      if (/^\([^)]*$/.test(piece)) scopes.push(flags);
      if (piece === ')' && scopes.length > 1) scopes.pop();
      source += translate(piece, flags);
    }
  }
  try {
    return new RegExp(source, scopes[0]?.includes('i') ? 'iu' : 'u');
  } catch (error) {
    // The rest of the message shows the translation, which the user never wrote.
    throw new SyntaxError(messageOf(error).split(': ').at(-1)?.toLowerCase());
  }
}

function translate(piece: string, flags: string): string {
  const word = setOf('\\w', flags);
  const boundary = `(?:(?<=${word})(?!${word})|(?<!${word})(?=${word}))`;
  const special: Record<string, string> = {
    '.': flags.includes('s') ? '[^]' : '[^\\n]',
    '^': flags.includes('m') ? '(?<![^\\n])' : '^',
    $: flags.includes('m') ? '(?![^\\n])' : '(?=\\n?$)',
    '\\A': '^',
    '\\Z': '$',
    '\\z': '$',
    '\\b': boundary,
    '\\B': `(?!${boundary})`,
  };
  if (special[piece]) return special[piece];
  if (/^([()|*+?]|\(\?<?[=!])$/.test(piece)) return piece;
  if (/^\\[1-9]\d?$/.test(piece)) return `(?:${piece})`;
  if (/^\{.+\}$/.test(piece)) return piece.replace('{,', '{0,');
  if (/^\(\?P?<\w+>$/.test(piece)) return piece.replace('?P', '?');
  if (piece.startsWith('(?P=')) return `\\k<${piece.slice(4, -1)}>`;
  if (piece.startsWith('(?#')) return '';
  if (piece.startsWith('(?')) return unsupported(piece);
  if (piece.startsWith('[')) return classOf(piece, flags);
  return setOf(piece, flags) ?? literal(piece);
}

/** As alternatives, since a class in JavaScript cannot hold a negated one. */
function classOf(piece: string, flags: string): string {
  const [, negation, body] = /^\[(\^?)(.*)\]$/s.exec(piece) ?? [];
  if (!body) throw new SyntaxError('unterminated character class');
  const members = [...body.matchAll(CLASS_RANGE)].map(([, first = '', last]) =>
    last === undefined ? (setOf(first, flags) ?? literal(first)) : `[${literal(first)}-${literal(last)}]`,
  );
  return `(?:(?${negation ? '!' : '='}${members.join('|')})[^])`;
}

function setOf(piece: string, flags: string): string | undefined {
  const letter = /^\\([dsw])$/i.exec(piece)?.[1];
  if (!letter) return undefined;
  const members = (flags.includes('a') ? ASCII_SETS : UNICODE_SETS)[letter.toLowerCase()];
  return `[${letter === letter.toUpperCase() ? '^' : ''}${members}]`;
}

function literal(piece: string): string {
  return `\\u{${codeOf(piece)?.toString(16)}}`;
}

function codeOf(piece: string): number | undefined {
  if (!piece.startsWith('\\')) return piece.codePointAt(0);
  const escaped = piece.slice(1);
  if (/^[xuU]./.test(escaped)) return Number.parseInt(escaped.slice(1), 16);
  if (/^[0-7]/.test(escaped)) return Number.parseInt(escaped, 8);
  return (CONTROLS[escaped] ?? (/^[A-Za-z\d]?$/.test(escaped) ? unsupported(piece) : escaped)).codePointAt(0);
}

function unsupported(piece: string): never {
  throw new SyntaxError(`${piece} is not supported`);
}
