import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fillerOf, whyNotHex, whyNotTemplate } from '../../corpora/template.js';
import { holds, textOf } from '../support/properties.js';

test('each gap is filled with one of its choices, from the first to the last, and other text stays', () => {
  const word = textOf('a', ',', '1', '.');
  const piece = fc.oneof(
    textOf('a', ' ', '\n', '< ', '|').map((text) => [`${text}\n`, `${text}\n`, `${text}\n`]),
    fc.tuple(fc.integer(), fc.nat()).map(([low, more]) => [`<${low}..${low + more}>`, low, low + more]),
    fc.array(word, { minLength: 2 }).map((words) => [`<${words.join('|')}>`, words[0], words.at(-1)]),
  );
  return holds(fc.array(piece), (pieces) => {
    const [template, first, last] = [0, 1, 2].map((index) => pieces.map((each) => each[index]).join(''));
    expect(whyNotTemplate(template)).toBeUndefined();
    expect([() => 0, (count) => count - 1].map((choose) => fillerOf(template, choose)())).toEqual([first, last]);
  });
});

test('bytes in hexadecimal are accepted, and not with a digit more', () =>
  holds(fc.uint8Array(), (bytes) => {
    const hex = Buffer.from(bytes).toString('hex');
    expect(whyNotHex(`${hex} <${hex.toUpperCase()}|00>`)).toBeUndefined();
    expect(whyNotHex(`<${hex}f|00>`)).toContain(`has "${hex}f"`);
  }));
