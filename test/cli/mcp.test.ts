// @module-tag long
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test, vi } from 'vitest';
import { readCandidate } from '../../graders/candidate.js';
import { packageRoot } from '../../system/paths.js';
import { cliOn } from '../support/batch.js';
import { newCli } from '../support/cli.js';
import { fixture, folderWith } from '../support/files.js';

const start = [fixture('varint'), '--inputs', '200'];
const right = await readCandidate(fixture('right'));
const PATIENT = { timeout: 300_000, interval: 500 };

/** The SDK's client on a server of its own. `heard` is all that reached it outside the protocol. */
async function connect(cli, ...args) {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [join(packageRoot, 'dist/cli/main.js'), 'mcp', ...args],
    env: { ...process.env, ...cli.env },
    stderr: 'pipe',
  });
  const client = new Client({ name: 'test', version: '0' });
  const heard = [];
  transport.stderr.on('data', (text) => heard.push(String(text)));
  client.onerror = (error) => heard.push(error.message);
  await client.connect(transport);
  onTestFinished(() => client.close());

  const call = async (name, input = {}) => {
    const { content, isError } = await client.callTool({ name, arguments: input }, undefined, PATIENT);
    const [{ text }] = content;
    return /still (building|being explored)/.test(text) ? call(name, input) : { text, isError };
  };
  return { client, call, heard };
}

const attemptOf = async (cli) => (await cli.json('status')).attempts[0];
const graded = (cli) => vi.waitFor(async () => expect((await attemptOf(cli)).state).toBe('graded'), PATIENT);

test('a client that calls no tool gets the task, and leaves nothing behind', async () => {
  const cli = newCli();
  const { client } = await connect(cli, ...start);
  expect(client.getInstructions()).toContain('No `unsafe`');
  const { tools } = await client.listTools();
  expect(tools.map(({ name, inputSchema }) => `${name} ${inputSchema.required ?? ''}`.trim())).toEqual([
    'list_files',
    'read_file path',
    'search pattern',
    'write_file path,content',
    'edit_file path,old,new',
    'delete_file path',
    'check',
    'test',
    'finish',
  ]);
  const { messages } = await client.getPrompt({ name: 'translate' }, PATIENT);
  expect(messages[0].content.text).toMatch(/No `unsafe`.*\n1\. zigzag\.c: .* Probes: zigzag\./s);
  await client.close();
  expect(readdirSync(cli.home)).toEqual([]);
});

test('one client writes and leaves, another goes on and finishes, and neither hears the verdict', async () => {
  const cli = newCli();
  const first = await connect(cli, ...start, '--model', 'some-model');
  expect((await first.call('read_file', { path: 'TASK.md' })).text).toContain('Probes: decode');
  expect(await first.call('write_file', { path: 'TASK.md', content: '' })).toMatchObject({ isError: true });
  await Promise.all(Object.entries(right).map(([path, content]) => first.call('write_file', { path, content })));
  await vi.waitFor(async () => expect((await attemptOf(cli)).progress).toMatchObject({ passing: 1 }), PATIENT);
  expect(await cli('mcp', '--resume')).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('holds') });
  await first.client.close();
  expect(await attemptOf(cli)).toMatchObject({ state: 'interrupted', verdict: null, provisional: true });

  const second = await connect(cli, '--resume');
  const [tested, finished, late] = await Promise.all(['test', 'finish', 'list_files'].map((name) => second.call(name)));
  expect(tested).toMatchObject({ isError: false, text: expect.stringContaining('2 of 2 probes passed') });
  expect([finished.isError, late.isError]).toEqual([false, true]);
  await graded(cli);
  await second.client.close();
  expect(finished.text).not.toContain('solved');
  expect(second.heard).toEqual([expect.stringMatching(/^\S+: varint\. To follow it: [^\n]*\n$/)]);
  expect(await attemptOf(cli)).toMatchObject({
    agent: 'mcp',
    model: 'some-model',
    stop: 'finished',
    verdict: 'solved',
    turns: Object.keys(right).length + 4,
    tokens: null,
    cost: null,
  });
  const out = folderWith();
  await cli('export', '--out', out);
  expect(await readCandidate(out)).toEqual(right);
});

test('plain resume grades what a client left, and not before, also through a queue', async () => {
  const cli = await cliOn('PostgreSQL');
  const { client, call } = await connect(cli, ...start);
  await call('list_files');
  expect((await cli.json('resume')).attempts).toMatchObject([{ state: 'running' }]);
  await client.close();
  expect((await cli.json('resume')).attempts).toMatchObject([{ stop: 'disconnected', verdict: 'unsolved', turns: 1 }]);
});

test.each([
  ['--max-turns', '1', 'turn-limit'],
  ['--max-time', '1s', 'time-limit'],
])('%s ends the attempt of a client that says no more', async (flag, value, stop) => {
  const cli = newCli();
  const { call } = await connect(cli, ...start, flag, value);
  await call('list_files');
  await graded(cli);
  expect(await call('check')).toEqual({ isError: true, text: expect.stringContaining(stop) });
  expect(await attemptOf(cli)).toMatchObject({ stop, turns: 1 });
});

test('a limit that cannot hold is refused', async () => {
  expect(await newCli()('mcp', ...start, '--max-cost', '1')).toMatchObject({
    exitCode: 2,
    stdout: '',
    stderr: expect.stringContaining('Only --max-turns and --max-time can'),
  });
});
