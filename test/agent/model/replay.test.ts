import { writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatRecording, readRecording, replayModel } from '../../../agent/model/replay.js';
import { folderWith } from '../../support/files.js';
import { holds } from '../../support/properties.js';
import { SAVINGS } from '../../support/savings.js';

const folder = folderWith();

async function replay(content) {
  writeFileSync(`${folder}/replay.jsonl`, content);
  return replayModel(await readRecording({ name: 'tiny', folder }));
}

test('a recording gives back its turns and then ends, however it was saved', () => {
  const text = fc.string({
    unit: fc.constantFrom('a', '"', '\\', '\n', '\r', '\0', '\u2028', '\ufeff', '\ud800', '😀'),
  });
  const turn = fc.record({ text, calls: fc.array(fc.record({ name: text, arguments: text }), { maxLength: 3 }) });
  return holds(fc.array(turn, { maxLength: 4 }), fc.constantFrom(...SAVINGS), async (turns, [, save]) => {
    const model = await replay(save(formatRecording(turns)));
    for (const [turnsTaken, turn] of turns.entries()) expect(await model.ask({ turnsTaken })).toMatchObject(turn);
    expect(await model.ask({ turnsTaken: turns.length })).toBe('end-of-replay');
  });
});

test('keys may be in any letter case, and null is as good as absent', async () => {
  const model = await replay('{"Text": null, "CALLS": [{"Name": "test", "arguments": {"a": 1}}]}');
  expect(await model.ask({ turnsTaken: 0 })).toMatchObject({
    text: '',
    calls: [{ name: 'test', arguments: '{"a":1}' }],
  });
});

test.each([
  ['{"text": "a",}', 'it is not JSON'],
  ['[]', 'it must be one JSON object'],
  ['{"calls": [{}]}', 'calls.0.name must be a string'],
])('%s is refused with its line and the cause', async (line, cause) => {
  await expect(replay(`{}\n\n${line}\n`)).rejects.toThrow(`replay.jsonl:3: ${cause}`);
});
