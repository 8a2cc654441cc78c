import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { readMeasured } from '../../authoring/measured.js';
import { loadCorpus } from '../../corpora/corpus.js';
import { packCorpus } from '../../jobs/stored-corpus.js';
import { putBlobs } from '../../store/blobs.js';
import { openStore } from '../../store/open.js';
import { cliOn } from '../support/batch.js';
import { barriersOn, openPage, settled } from '../support/browser.js';
import { newCli } from '../support/cli.js';
import { corpusWith } from '../support/files.js';
import { MARKUP } from '../support/league.js';
import { attempt, storeRun, variantOf } from '../support/results.js';
import { newToken, startServer } from '../support/served.js';

// The probe never draws as much as the limit, so line 3 is not reached, and faults in the limit survive.
const SOURCE = `int clamp(int n) {\n  if (n > 900) /* ${MARKUP} */\n    return n;\n  return 0;\n}\n`;
const folder = corpusWith({
  probes: { weak: 'te_emit_int(p, "clamped", clamp(te_draw_int(p, "n", 0, 9)));' },
  header: 'int clamp(int n);\n',
  files: { 'c/clamp.c': SOURCE },
  count: 10,
});

let [cli, server, audit] = [null, null, null];
beforeAll(async () => {
  cli = await cliOn('PostgreSQL');
  await cli('corpus', 'check', folder, '--threads', '1');
  audit = await cli.json('corpus', 'audit', folder, '--threads', '1', '--sample', '4');
  server = await startServer(cli);
});
afterAll(() => void server.process.kill('SIGKILL'));

async function open(path, options = {}) {
  const page = await openPage(server.url + path, options);
  await settled(page);
  return page;
}

const cardOf = (page, name) => page.locator('.card', { has: page.getByRole('heading', { name }) });

test('the keyboard leads from the list to a corpus of the catalog, and into its steps', async () => {
  const { audit, steps } = readMeasured().wringer;
  const page = await open('/corpora');
  expect(await page.getByRole('row', { name: 'wringer' }).innerText()).toContain(`${audit.caught} of ${audit.tried}`);
  expect(await barriersOn(page)).toEqual([]);
  await page.getByRole('link', { name: 'wringer' }).press('Enter');
  await cardOf(page, 'Steps').locator('summary').first().press('Enter');
  expect(await cardOf(page, 'Steps').innerText()).toContain(steps[0].functions.join(', '));
  expect(await cardOf(page, 'Results').innerText()).toContain('translate-eval run wringer --model NAME');
});

test("a folder's page has what its check and its audit found, and its C stays text", async () => {
  const page = await open('/corpora/project', { colorScheme: 'dark' });
  for (const summary of await page.locator('summary').all()) await summary.press('Enter');
  expect(await cardOf(page, 'Coverage').innerText()).toMatch(/4 of 5.*clamp\.c\s+clamp\s+3$/s);
  expect(await cardOf(page, 'Probes').innerText()).toMatch(/fit to grade.*warning weak: /s);
  expect(await cardOf(page, 'Audit').innerText()).toContain(`${audit.raw.caught} of 4`);
  expect(await page.locator('.survivor pre').first().innerText()).toContain(MARKUP);
  expect(await barriersOn(page)).toEqual([]);
});

test('a submitter gets the score, and is not told where a fault would go unseen', async () => {
  const { body } = await server.api('/api/corpora/project', { token: await newToken(cli, 'bot', 'submitter') });
  expect(body).toMatchObject({
    audit: { tried: 4 },
    survivors: null,
    check: { findings: [] },
    modules: { modules: [{ functions: [{ name: 'clamp', uncheckedLines: [] }] }] },
  });
});

test('a check whose store cannot be written still gives its result', async () => {
  const homeless = newCli({ TRANSLATE_EVAL_HOME: join(folder, 'corpus.yaml') });
  const { stdout, stderr, exitCode } = await homeless('corpus', 'check', folder, '--threads', '1', '--json');
  expect([JSON.parse(stdout).fit, exitCode]).toEqual([true, 0]);
  expect(stderr).toContain('the check is not kept');
});

test('figures of an earlier version say so, and a corpus without any says what to run', async () => {
  appendFileSync(join(folder, 'c/clamp.c'), '/* changed */\n');
  const changed = await loadCorpus(folder);
  const { stored, blobs } = packCorpus(changed);
  const variant = variantOf('project', ['rename', 'reorder']);
  await using store = await openStore(cli.where);
  await putBlobs(store, blobs);
  const references = [{ name: 'project', hash: changed.hash }, variant];
  await storeRun(
    store,
    'later',
    references.map((each) => attempt('m', { ...each, stored })),
  );

  const page = await open('/corpora');
  expect(await page.getByRole('row', { name: /^project measured in another version/ }).count()).toBe(1);
  await page.getByRole('link', { name: variant.name }).click();
  await page.getByText('translate-eval corpus audit FOLDER').waitFor();
  await page.getByRole('link', { name: 'project', exact: true }).click();
  await cardOf(page, 'Audit')
    .getByText(`of another version, ${audit.corpusHash.slice(0, 8)}`)
    .waitFor();
});

test('an unknown name is reported as text', async () => {
  const page = await open(`/corpora/${encodeURIComponent(MARKUP)}`);
  expect(await page.getByRole('alert').innerText()).toContain('There is no corpus "<img src');
});
