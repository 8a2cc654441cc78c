import fc from 'fast-check';
import { expect, test } from 'vitest';
import { shellWords } from '../../../authoring/add/sources/commands.js';
import { shellWord } from '../../../system/text.js';
import { holds, textOf } from '../../support/properties.js';

test('a command line is split into the words that were quoted, in either kind of quotes', () => {
  const quote = fc.constantFrom(shellWord, (word) => `"${word.replace(/["\\$]/g, '\\$&')}"`);
  return holds(fc.array(textOf('-D', 'a', ' ', '\n', '"', "'", '\\', '$')), quote, (words, quote) => {
    expect(shellWords(words.map(quote).join(' '))).toEqual(words);
  });
});
