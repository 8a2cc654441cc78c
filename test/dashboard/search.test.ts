import { expect, test } from 'vitest';
import { barriersOn, openPage, settled } from '../support/browser.js';
import { sharedServer } from '../support/busy-run.js';
import { attempt, storeRun } from '../support/results.js';
import { HOSTILE } from '../support/sample.js';
import { turn } from '../support/store.js';

const server = sharedServer('SQLite');

const said = (text) => turn(null, { text });

test('a search is typed, goes on past its first page, is narrowed, and leads to the event', async () => {
  const page = await openPage(`${server.url}/search`);
  await page.getByText('There is no transcript yet.').waitFor();
  const attempts = [attempt('ada', 'pack', ...Array(55).fill(said('an <IMG'))), attempt('bob', 'pack', said(HOSTILE))];
  await storeRun(server.store, 'demo', attempts);
  await page.reload();
  await settled(page);

  await page.keyboard.type('<img');
  await page.keyboard.press('Enter');
  await page.getByText(/^50 hits in 1 attempt, from the first/).waitFor();
  await page.getByRole('button', { name: 'Find more' }).press('Enter');
  await page.getByText('56 hits in 2 attempts, from all 60 events.').waitFor();

  await page.getByLabel('model', { exact: true }).selectOption('bob');
  await page.getByText('1 hit in 1 attempt').waitFor();
  expect(page.url()).toBe(`${server.url}/search?q=%3Cimg&model=bob`);
  expect(await page.locator('.hit pre').textContent()).toBe(HOSTILE);
  expect([await page.locator('.hit mark').textContent(), await page.locator('main img').count()]).toEqual(['<img', 0]);
  expect(await barriersOn(page)).toEqual([]);
  await page.locator('.hit').press('Enter');
  await page.waitForURL(`${server.url}/attempts/demo.2/transcript?event=2`);

  await page.goBack();
  await page.getByLabel('Text to find').fill('absent');
  await page.keyboard.press('Enter');
  await page.getByText('No transcript holds that text.').waitFor();
  await storeRun(server.store, 'later', [attempt('bob', 'pack', said('absent no more'))]);
  await page.keyboard.press('Enter');
  await page.getByText('1 hit in 1 attempt').waitFor();
});
