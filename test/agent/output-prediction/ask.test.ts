// @module-tag long
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { batchFile, cliOn, until } from '../../support/batch.js';
import { corpusWith, folderWith } from '../../support/files.js';
import { modelServer } from '../../support/model-server.js';

const corpus = corpusWith({
  header: 'static inline int triple(int x) { return 3 * x; }\nstatic inline int unreached(void) { return 0; }\n',
  probes: {
    // It remembers earlier inputs, skips some, and reads out of bounds on others.
    tricky: `static int calls; int x = te_draw_int(p, "x", 0, 9); int *two = calloc(2, sizeof(int));
      if (x < 2) { te_skip(p); return; }
      te_emit_int(p, "y", triple(x) + calls++ + ((volatile int *)two)[x > 7 ? 2 : 0]);`,
    // It has one answer, but for a NaN, which a question cannot show in full.
    constant: 'double x = te_draw_float(p, "x"); te_emit_int(p, "y", x != x);',
  },
});

const drawIn = ({ messages }) => Number(/^x = (\d+)$/m.exec(messages[1].content)[1]);
const rightly = (request) => `<answer>\ny = ${3 * drawIn(request)}\n</answer>`;
const refusal = (status, message) => ({ status, body: { error: { message } } });

test('every model gets the same sound questions, and only its own mistakes are scored', async () => {
  const cli = await cliOn('SQLite');
  const scripts = {
    right: rightly,
    sloppy: (request) => ({ 2: 'No idea.', 3: 'y = 0' })[drawIn(request)] ?? rightly(request),
    narrow: () => refusal(400, 'the request exceeds the available context size'),
    revoked: () => refusal(401, 'That key was revoked.'),
  };
  const { url, requests } = await modelServer((request) => scripts[request.model](request));
  const batch = { corpora: [corpus], agents: 'predict-output', models: Object.keys(scripts), base_url: url };
  const path = batchFile(batch);
  const unscored = { state: 'graded', verdict: null, progress: null };
  const status = await cli.json('run', path);
  expect(status).toMatchObject({ exitCode: 3, passing: null, tokens: 1320 });
  expect(status.attempts).toMatchObject([
    { ...unscored, stop: 'finished', complete: true, turns: 6, predictions: { correct: 6, asked: 6, baseline: 1 } },
    { ...unscored, predictions: { correct: 4, asked: 6, unreadable: 1 } },
    { ...unscored, stop: 'context-limit', complete: false, predictions: { correct: 0, asked: 0, tooLong: 6 } },
    { state: 'errored', predictions: null },
  ]);
  const askedOf = (name) => requests.filter(({ model }) => model === name);
  expect(askedOf('right').map(drawIn).sort()).toEqual([2, 3, 4, 5, 6, 7]);
  expect(askedOf('sloppy').map(({ messages }) => messages)).toEqual(askedOf('right').map(({ messages }) => messages));
  expect(requests[0].messages[1].content).toContain('return 3 * x;');
  expect(requests[0].messages[1].content).not.toContain('unreached');
  expect((await cli('status')).stdout).toMatch(/4 of 6 outputs predicted.*too long for the model's context/s);

  const out = `${folderWith()}/answers.json`;
  expect((await cli('export', '--attempt', 'sloppy', '--out', `${out}.d`)).stderr).toContain('--format answers');
  await cli('export', '--attempt', 'sloppy', '--out', out, '--format', 'answers');
  expect(JSON.parse(readFileSync(out, 'utf8')).questions).toContainEqual(
    expect.objectContaining({ outputs: [{ name: 'y', type: 'int', value: '9' }], reply: 'y = 0', mark: 'wrong' }),
  );
  expect((await cli.json('regrade')).attempts).toEqual(status.attempts);
  batchFile({ ...batch, questions: 3 }, {}, path);
  expect((await cli('run', path)).stderr).toContain('changed the count of questions');
});

test('after a kill no answer is paid for twice, and what a limit leaves unasked is not wrong', async () => {
  const cli = await cliOn('SQLite');
  const { url, requests } = await modelServer((request, index) => (index === 2 ? () => {} : rightly(request)));
  const flags = ['--agent', 'predict-output', '--model', 'm', '--base-url', url, '--max-turns', '4'];
  const running = cli.start('run', corpus, ...flags);
  await until(() => expect(requests).toHaveLength(3));
  running.kill('SIGKILL');
  await running;
  expect((await cli.json('resume')).attempts).toMatchObject([
    { stop: 'turn-limit', complete: false, predictions: { correct: 4, asked: 4, unasked: 2 } },
  ]);
  const draws = requests.map(drawIn);
  expect([draws.length, new Set(draws).size, draws[3]]).toEqual([5, 4, draws[2]]);
});
