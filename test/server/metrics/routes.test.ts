import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { packageRoot } from '../../../system/paths.js';
import { DATABASES } from '../../support/batch.js';
import { sharedServer, storeBusyRun } from '../../support/busy-run.js';
import { attempt, storeRun } from '../../support/results.js';

const textOf = (path) => readFileSync(join(packageRoot, path), 'utf8');
const namesIn = (text) => [...new Set(text.match(/(?<=translate_eval_)[a-z_]+/g))].sort();

describe.each(DATABASES)('on %s', (database) => {
  const server = sharedServer(database, storeBusyRun);
  const scrape = async () => (await server.api('/metrics')).body;

  test("a run's figures are given by model, and what is unknown is left out", async () => {
    const { body, headers } = await server.api('/metrics');
    const [ada, bob] = ['ada', 'bob'].map((model) => `run="busy",agent="loop",model="${model}"`);
    const samples = [
      `attempts{${ada},state="graded"} 3`,
      `attempts{${bob},state="interrupted"} 1`,
      `attempts{${bob},state="cancelled"} 0`,
      `graded_attempts{${ada},verdict="solved"} 2`,
      `queued_attempts{${bob}} 1`,
      `stalled_attempts{${ada}} 1`,
      `error_attempts{${bob}} 1`,
      `turns_total{${ada}} 3`,
      `tokens{${ada}} 4500`,
      `cost_dollars{${ada}} 2.25`,
      `unpriced_attempts{${bob}} 1`,
      `progress_ratio{${bob},fraction="passing"} 0.25`,
      'workers 1',
      'omitted_attempts 0',
    ];
    expect(body.split('\n')).toEqual(expect.arrayContaining(samples.map((sample) => `translate_eval_${sample}`)));
    expect(body).not.toContain(`cost_dollars{${bob}}`);
    expect(headers.get('content-type')).toContain('text/plain; version=0.0.4');
  });

  test('a name cannot steer the terminal', async () => {
    expect(await scrape()).toContain(String.raw`onerror=alert(1)> \\x1b[2J\\x1b]0;owned\\x07"`);
  });

  test('each metric that the Grafana dashboard queries exists, and the manual lists them all', async () => {
    const served = namesIn(await scrape());
    const queried = namesIn(JSON.stringify(JSON.parse(textOf('server/metrics/grafana.json'))));
    expect(queried).toContain('attempts');
    expect(served).toEqual(expect.arrayContaining(queried));
    expect(namesIn(textOf('docs/metrics.md'))).toEqual(served);
  });

  test('the series have a bound, and what is beyond it is counted', async () => {
    const planned = Array.from({ length: 200 }, (_, index) => ({ ...attempt(`model-${index}`, 'c'), events: [] }));
    await storeRun(server.store, 'wide', planned);
    const body = await scrape();
    expect(body).toContain('\ntranslate_eval_omitted_attempts 8\n');
    expect(body).not.toContain('run="busy"');
  });
});
