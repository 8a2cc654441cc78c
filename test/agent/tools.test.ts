import { beforeEach, expect, test } from 'vitest';
import { Log } from '../../agent/log.js';
import { callTool, TOOLS } from '../../agent/tools.js';
import { Workspace } from '../../agent/workspace.js';
import { loadCorpus } from '../../corpora/corpus.js';
import { fixture } from '../support/files.js';

const corpus = await loadCorpus(fixture('varint'));
let log: Log;
let workspace: Workspace;
beforeEach(() => {
  log = new Log(async () => {});
  workspace = new Workspace(corpus, log);
});

const use = (name, args = {}) =>
  callTool(
    TOOLS,
    {
      id: 'id',
      name,
      arguments: typeof args === 'string' ? args : JSON.stringify(args),
    },
    { workspace, longest: 40_000 },
  );
const outputOf = async (name, args) => (await use(name, args)).output;

test('the workspace holds the crate, the C, the probes and the probe API', async () => {
  expect((await outputOf('list_files', '')).replace(/ \(.*/g, '').split('\n')).toEqual([
    ...['c/varint.c', 'c/varint.h', 'c/zigzag.c', 'c/zigzag.h', 'probes/decode.c', 'probes/zigzag.c'],
    ...['src/lib.rs', 'te_probe.rs'],
  ]);
});

test('files are written, edited, appended to, read by lines, searched and deleted', async () => {
  await use('write_file', { path: './src/a/b.rs', content: 'one\ntwo\n' });
  await use('edit_file', { path: 'src/a/b.rs', old: 'two', new: '$& 2' });
  await use('edit_file', { path: 'src/a/b.rs', old: '', new: 'three\n' });
  expect(await outputOf('read_file', { path: 'src/a/b.rs', from: '2', to: 3 })).toBe('$& 2\nthree');
  expect(await outputOf('search', { pattern: '^thr|0u -' })).toMatch(/^c\/zigzag.c:4: .*\nsrc\/a\/b.rs:3: three$/);
  await use('delete_file', { path: 'src/a/b.rs' });
  expect(log.crate).toEqual({ 'src/lib.rs': '' });
});

test('a long file is cut at a line, and says where to read on', async () => {
  workspace.write('src/lib.rs', `${'x'.repeat(99)}\n`.repeat(1000));
  expect(await outputOf('read_file', { path: 'src/lib.rs' })).toMatch(/x\n\[Cut. Read on from line 400 of 1000.\]$/);
});

test.each([
  ['write_file', { path: 'c/varint.c', content: '' }, 'cannot be changed'],
  ['write_file', { path: 'src/../probes/a.rs', content: '' }, 'cannot be changed'],
  ['write_file', { path: '/src/a.rs', content: '' }, 'cannot be changed'],
  ['write_file', { path: 'src/lib.rs/a.rs', content: '' }, 'cannot be changed'],
  ['write_file', { path: 'Cargo.toml', content: '' }, 'cannot be changed'],
  ['delete_file', { path: 'probes/decode.c' }, 'cannot be changed'],
  ['read_file', { path: '../corpus.yaml' }, 'There is no file'],
  ['read_file', { path: 'constructor' }, 'There is no file'],
  ['read_file', { path: 'c/zigzag.c', from: 99 }, 'has lines 1 to 5'],
  ['edit_file', { path: 'src/lib.rs', old: 'absent', new: '' }, 'does not occur'],
  ['edit_file', { path: 'src/lib.rs', old: 'a', new: '' }, 'occurs 40 times'],
  ['search', { pattern: '(' }, 'Invalid regular expression'],
  ['search', { pattern: '^(a+)+$' }, 'takes too long'],
  ['write_file', { path: 'src/a.rs' }, 'content'],
  ['write_file', '{"path": "src/a.rs", ', 'not valid JSON'],
  ['bash', {}, 'There is no tool "bash"'],
])('%s with %j is an error to mend, and changes nothing', async (name, args, message) => {
  workspace.write('src/lib.rs', `${'a'.repeat(40)}!`);
  const before = log.crate;
  expect(await use(name, args)).toEqual({ isError: true, output: expect.stringContaining(message) });
  expect(log.crate).toBe(before);
});
