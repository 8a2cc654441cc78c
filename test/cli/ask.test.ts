import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { packageRoot } from '../../system/paths.js';
import { newCli } from '../support/cli.js';
import { fixture } from '../support/files.js';
import { call, modelServer } from '../support/model-server.js';
import { HOSTILE, sampleCli } from '../support/sample.js';

const flags = ({ url }) => ['--model', 'scripted', '--base-url', url];
const piped = (input, ...args) =>
  execa(process.execPath, [join(packageRoot, 'dist/cli/main.js'), 'ask', ...args], {
    input,
    reject: false,
    env: newCli().env,
  });

test('an answer comes with its cited lines and its latency, and marks what is not there', async () => {
  const replies = [[call('read_file', { path: 'src/lib.rs' })], `See src/lib.rs:1 and varint.c:9999. ${HOSTILE}`];
  const server = await modelServer(() => replies.shift());
  const args = [fixture('varint'), 'Where?', '--candidate', fixture('right'), ...flags(server)];
  const { stdout, stderr, exitCode } = await newCli({ PATH: '' })('ask', ...args);
  expect([exitCode, stderr]).toEqual([0, expect.stringContaining('waiting for the model')]);
  expect(stdout).toContain('See src/lib.rs:1 and varint.c:9999 [no such line].');
  const [firstLine] = server.requests[1].messages.at(-1).content.slice('1: '.length).split('\n');
  expect(stdout).toContain(`  src/lib.rs:1\n       1  ${firstLine}\n  c/varint.c:9999  invalid: no such line`);
  expect(stdout).toMatch(/latency [\d.]+ s · 2 turns · 1 file read · 220 tokens$/);
  expect(stdout).not.toMatch(/[^\P{Cc}\n]/u);
});

test('lines of standard input are one conversation, whose answers outlast a failure of the endpoint', async () => {
  const replies = ['First.', 'Second\u009b2J', { status: 401, body: { error: { message: 'Invalid API key' } } }];
  const server = await modelServer(() => replies.shift());
  const { stdout, exitCode } = await piped('One?\r\n\nTwo?\nThree?', fixture('varint'), ...flags(server), '--json');
  expect([exitCode, stdout.includes('\u009b')]).toEqual([3, false]);
  expect(JSON.parse(stdout)).toMatchObject({
    answers: [
      { question: 'One?', text: 'First.', cost: null },
      { question: 'Two?', text: 'Second\u009b2J' },
    ],
    error: expect.stringContaining('Invalid API key'),
  });
  expect(server.requests[1].messages.slice(1).map(({ content }) => content)).toEqual(['One?', 'First.', 'Two?']);
});

test("an attempt's last snapshot is read, with nothing but source files", async () => {
  const cli = await sampleCli();
  const looking = [call('list_files'), call('search', { pattern: 'halve|run_the_c' })];
  const server = await modelServer(({ messages }) => (messages.length > 2 ? 'There.' : looking));
  for (const args of [
    ['Where is it?', '--attempt', 'sample.2'],
    ['sample', 'Where', '--attempt', '2'],
    ['varint', 'Where?', '--attempt', 'sly'],
  ]) {
    expect(await cli.json('ask', ...args, ...flags(server))).toMatchObject({ attempt: 'sample.2', exitCode: 0 });
  }
  const [files, found] = server.requests[1].messages.slice(-2).map(({ content }) => content);
  expect(files).toMatch(/^((c|probes|src)\/\S+\.(c|h|rs) \(\d+ lines?\)\n?)+$/);
  expect(found).toMatch(/^src\/zigzag\.rs:2: .*halve.*$/);
  expect(await cli.json('ask', 'other', 'Why?', '--attempt', '2', ...flags(server))).toMatchObject({
    exitCode: 2,
    error: expect.stringContaining('neither a run nor the corpus'),
  });
});

test('a call without a subject or a question is wrong, and no answer is not success', async () => {
  const server = await modelServer(() => '');
  for (const [args, exitCode, words] of [
    [[], 2, 'Name a corpus'],
    [[fixture('varint')], 2, 'There is no question'],
    [[fixture('varint'), 'Why?'], 3, 'No answer'],
  ]) {
    const result = await piped('', ...args, ...flags(server));
    expect([result.exitCode, result.stdout + result.stderr]).toEqual([exitCode, expect.stringContaining(words)]);
  }
});
