import { expect, test } from 'vitest';
import { judgeFrom } from '../../cli/agent-options.js';
import { batchFile, cliOn, tinyCorpus } from '../support/batch.js';
import { folderWith } from '../support/files.js';
import { modelServer } from '../support/model-server.js';

test("beside --base-url, a judge keeps its own place, and its key never goes to the model's server", async () => {
  const [own, baseUrl] = ['http://127.0.0.1:1/v1', 'http://127.0.0.1:2/v1'];
  const yaml = `placed: { base_url: "${own}" }\nkeyed: { key_variable: ITS_KEY }`;
  const models = `${folderWith({ 'models.yaml': yaml })}/models.yaml`;
  const urlOf = async (judge, model = 'm') => (await judgeFrom({ judge, model, baseUrl, models })).baseUrl;
  expect(await urlOf('placed')).toBe(own);
  expect(await urlOf('keyed')).toBe(process.env.OPENAI_BASE_URL);
  expect(await urlOf('unlisted')).toBe(baseUrl);
  expect(await urlOf('placed', 'placed')).toBe(baseUrl);
});

test("a worker without the judge's key leaves the verdicts to others, and still has outputs predicted", async () => {
  const cli = await cliOn('PostgreSQL');
  const { url } = await modelServer(() => 'y = -1');
  const batch = { corpora: [tinyCorpus()], agents: ['none', 'predict-output'], models: 'm', questions: 1, judge: 'j' };
  const path = batchFile({ ...batch, base_url: url }, { j: { key_variable: 'UNSET_KEY' } });
  expect((await cli('run', path, '--detach')).exitCode).toBe(0);
  expect((await cli('worker', '--until-idle', '--threads', '1')).stderr).toMatch(/leaving verdicts .*Set UNSET_KEY/);
  expect((await cli.json('status')).attempts).toMatchObject([
    { stop: 'finished', verdict: null, error: null },
    { state: 'graded', predictions: { correct: 0, asked: 1 } },
  ]);
  expect(await cli('resume')).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('Set UNSET_KEY') });

  batchFile({ ...batch, base_url: url }, { j: { temperature: 1 } }, path);
  expect((await cli('run', path, '--detach')).stderr).toContain('changed the judge');
});
