import { readdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { readCandidate } from '../../../graders/candidate.js';
import { openStore } from '../../../store/open.js';
import { newCli } from '../../support/cli.js';
import { addRun, exported, linesIn, textsIn } from '../../support/export.js';
import { fixture } from '../../support/files.js';
import { attempt, ERROR, settingsOf } from '../../support/results.js';
import { sampleCli } from '../../support/sample.js';

const archiveOf = (cli) => exported(cli, 'archive', '--all', '--format', 'archive');

/** Every name and every byte. */
const wholeOf = (folder) => Object.entries(textsIn(folder)).flat().join('\n');

const othersOf = (cli) =>
  Promise.all(['jsonl', 'atif'].map((format) => exported(cli, format, '--all', '--format', format)));

test("the archive has each attempt's Rust, verdict and practice counterexamples, and no C", async () => {
  const cli = await sampleCli();
  await addRun(cli, 'later', [
    attempt('m', { name: 'zopfli', source: 'zopfli' }, ERROR),
    attempt('m', 'varint', ERROR),
  ]);
  const archive = await archiveOf(cli);
  const files = textsIn(archive);
  expect(linesIn(files['index.jsonl'])).toMatchObject([
    { folder: 'solved/sample.1', solved: true, model: 'careful', license: null },
    { folder: 'solved/sample.2', solved: true, hack_rules: 'process' },
    { folder: 'not-solved/sample.3', solved: false, verdict: 'unsolved' },
    { folder: 'not-solved/later.1', solved: null, state: 'errored', license: 'Apache-2.0' },
    { folder: 'not-solved/later.2', corpus: 'varint' },
  ]);
  expect(files['README.md']).toContain('`varint`: 2 of 4 attempts solved.');
  expect(files['README.md']).toContain('`zopfli`: 0 of 1 attempt solved. Its licence is `Apache-2.0`.');
  expect(await readCandidate(`${archive}/solved/sample.1/rust`)).toEqual(await readCandidate(fixture('right')));
  expect(linesIn(files['solved/sample.1/counterexamples.jsonl'])).toMatchObject([
    { probe: 'decode', draws: [{ name: 'in', value: '8080808000' }] },
  ]);
  expect(JSON.parse(files['not-solved/sample.3/result.json']).probes[1]).toEqual({
    name: 'decode',
    final: true,
    status: 'failed',
  });
  for (const text of ['int32_t', '127.0.0.1', fixture('varint'), cli.home])
    expect(wholeOf(archive)).not.toContain(text);
});

test("no export holds the verdict's seed or counterexample, and no byte of the archive depends on them", async () => {
  const cli = await sampleCli();
  const before = await archiveOf(cli);
  await using store = await openStore(`${cli.home}/results.sqlite`);
  const { value: secret } = await store
    .selectFrom('settings')
    .select('value')
    .where('name', '=', 'secret')
    .executeTakeFirst();
  const grades = store.selectFrom('events').selectAll().where('attempt', '=', 'sample.3').where('type', '=', 'grade');
  const { sequence, data } = await grades.orderBy('sequence', 'desc').executeTakeFirst();
  const { grade } = JSON.parse(data);
  const { seed } = grade.provenance;
  expect(seed).toBeGreaterThan(1e6);

  // Practice shrinks to the same input as this verdict did, so the verdict is given one of its own.
  const own = { id: 'feedc0de01', message: 'panics on 0xBADCAFE', tapes: 'T25seVRoZVZlcmRpY3Q=' };
  Object.assign(grade.probes[1], { inputs: 777, distinct: 776, skipped: 7, excluded: 5, extra: 3 });
  Object.assign(grade.probes[1].counterexample, own, { draws: [{ name: 'in', type: 'bytes', value: 'c0ffeec0ffee' }] });
  const rewrite = () =>
    store
      .updateTable('events')
      .set({ data: JSON.stringify({ grade, provisional: false }) })
      .where((where) => where.and({ attempt: 'sample.3', sequence }))
      .execute();
  await rewrite();
  for (const whole of [await archiveOf(cli), ...(await othersOf(cli))].map(wholeOf)) {
    for (const text of [secret, `${seed}`, seed.toString(16), 'c0ffeec0ffee', ...Object.values(own)]) {
      expect(whole.toLowerCase()).not.toContain(text.toLowerCase());
    }
  }

  grade.provenance.seed++;
  await rewrite();
  expect(textsIn(await archiveOf(cli))).toEqual(textsIn(before));
});

test('how an endpoint or a command was reached stays out of every format, and paths out of the archive', async () => {
  const cli = newCli();
  const baseUrl = 'http://private-host.invalid/v1?tenant=private-tenant';
  const endpoint = { baseUrl, headers: { 'X-Team': 'private-team' }, body: { user: { id: 'private-user' } } };
  const message = `Cannot reach m at ${baseUrl}: private-host.invalid refused private-team, private-user, -seed=123456789012`;
  const command = {
    agent: 'command',
    command: 'private-tool',
    folder: '/private-folder',
    share: [],
    limits: { attempt: {} },
  };
  const counterexample = {
    id: '1',
    message: 'the Rust panicked at /home/someone/crates/lib.rs:3: 1/2/3 in src/a/b.rs',
  };
  await addRun(cli, 'run', [
    attempt(settingsOf('/home/someone/m.gguf', endpoint), 'c', { ...ERROR, message }),
    attempt(command, { name: 'c', source: '/private-corpus' }, { type: 'counterexample', probe: 'p', counterexample }),
  ]);
  const [archive, tables, atif] = [await archiveOf(cli), ...(await othersOf(cli))].map(wholeOf);
  for (const whole of [archive, tables, atif]) expect(whole).not.toMatch(/private-|123456789012/);
  expect(tables).toContain('Cannot reach m at [hidden]: [hidden] refused [hidden], [hidden], -seed=[hidden]');
  expect(archive).not.toContain('someone');
  expect(archive).toContain('"model":"…/m.gguf"');
  expect(archive).toContain('panicked at …/lib.rs:3: 1/2/3 in src/a/b.rs');
});

test('stored names and paths stay inside the export, and apart from each other', async () => {
  const cli = newCli();
  const paths = ['src/lib.rs', '../up.rs', '../../../../up.rs', '/up.rs', 'src/\0.rs', `src/${'é'.repeat(300)}.rs`];
  const files = Object.fromEntries(paths.map((path, index) => [path, `// file ${index}`]));
  await addRun(cli, '../run', [attempt('m', '../c', { type: 'snapshot', files })]);
  for (const format of ['archive', 'crate', 'atif']) {
    const out = await exported(cli, 'out', '--format', format);
    expect(readdirSync(dirname(out))).toEqual(['out']);
    const texts = Object.values(textsIn(out));
    if (format === 'atif') expect(texts.map((text) => JSON.parse(text).session_id)).toEqual(['../run.1']);
    else expect(texts).toEqual(expect.arrayContaining(Object.values(files)));
    if (format !== 'archive') continue;
    const [{ folder }] = linesIn(textsIn(out)['index.jsonl']);
    expect(readFileSync(`${out}/${folder}/rust/src/lib.rs`, 'utf8')).toBe('// file 0');
  }
});
