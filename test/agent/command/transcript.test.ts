import { expect, test } from 'vitest';
import { Transcript } from '../../../agent/command/transcript.js';
import { Log } from '../../../agent/log.js';

const KEY = 'sk-two\nlines';

function stored(chunks) {
  const log = new Log(async () => {});
  const transcript = new Transcript(log, (text) => text.replaceAll(KEY, '[KEY]'), KEY.length);
  for (const chunk of chunks) {
    transcript.add(chunk);
    transcript.note();
  }
  transcript.noteRest();
  return log.events.map(({ text }) => text).join('');
}

test('a key is scrubbed though it arrives a character at a time', () => {
  expect(stored([...`a ${KEY}\nb ${KEY}`])).toBe('a [KEY]\nb [KEY]');
});

test('so is one that only its shape gives away', () => {
  expect(stored([...'api_key: sk-0123456789abcdefghij\nok'])).toBe('api_key: [the key]\nok');
});

test('of a flood, the start and the end are kept', () => {
  const text = stored(['first', ...Array(30).fill('x'.repeat(100_000)), 'last']);
  expect(text.replace(/x+/g, ({ length }) => `<${length}>`)).toBe(
    'first<999995>\n[1,950,009 characters cut]\n<49996>last',
  );
});
