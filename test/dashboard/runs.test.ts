import { expect, test } from 'vitest';
import { appendEvents } from '../../store/log.js';
import { until } from '../support/batch.js';
import { barriersOn, openPage, settled } from '../support/browser.js';
import { sharedServer, storeBusyRun } from '../support/busy-run.js';
import { attempt, graded, settingsOf, storeRun } from '../support/results.js';
import { HOSTILE } from '../support/sample.js';

const server = sharedServer('SQLite');

const untilListed = (page, ids) =>
  until(async () => expect(await page.locator('.run-attempts td:first-child').allTextContents()).toEqual(ids));

test('the page follows a run from before it begins to a verdict, and shows what others wrote as text', async () => {
  const page = await openPage(server.url);
  await page.getByText('translate-eval run zopfli').waitFor();

  await using worker = await storeBusyRun(server.store);
  const cell = page.locator('.run-grid tbody td').nth(1);
  await cell.getByRole('link', { name: 'busy.4: running' }).waitFor();
  await page.locator('.troubles').getByText('stalled').waitFor();
  await settled(page);
  expect(await cell.textContent()).toMatch(/^25% passing.*1 error$/);
  expect(await page.locator('.run-grid thead th').allTextContents()).toEqual(['Corpus', 'ada', 'bob', HOSTILE]);
  const troubles = await page.locator('.troubles').textContent();
  for (const words of ['interruptedbob on parse', 'stalledada on parse', HOSTILE]) expect(troubles).toContain(words);
  expect(await page.locator('main img').count()).toBe(0);
  expect(await barriersOn(page)).toEqual([]);

  await appendEvents(server.store, worker.claim, [graded('solved')]);
  await cell.getByRole('link', { name: 'busy.4: solved' }).waitFor();
  expect(await cell.textContent()).toMatch(/^100% passing/);
  await page.getByRole('row', { name: /^busy\.4 pack bob solved/ }).waitFor();
});

test('the keyboard pages, sorts and filters the attempts, and the address keeps the view', async () => {
  const ids = Array.from({ length: 52 }, (_, index) => `long.${index + 1}`);
  const attempts = ids.map((_, index) => attempt(index < 50 ? 'ada' : 'bob', 'pack', graded('solved')));
  await storeRun(server.store, 'long', attempts);
  const page = await openPage(`${server.url}/runs`, { colorScheme: 'dark' });
  const press = (role, name) => page.getByRole(role, { name, exact: true }).last().press('Enter');
  await press('link', 'long');
  await untilListed(page, ids.slice(0, 50));
  await press('button', 'Next');
  await untilListed(page, ['long.51', 'long.52']);
  await press('button', 'Attempt');
  await untilListed(page, ids.toReversed().slice(0, 50));

  await page.getByRole('region', { name: 'Corpus by model' }).focus();
  for (const key of ['Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
  await untilListed(page, ['long.52', 'long.51']);
  expect(await page.evaluate('document.activeElement.id')).toBe('attempts');
  await page.reload();
  await untilListed(page, ['long.52', 'long.51']);
  expect(await barriersOn(page)).toEqual([]);
  await press('link', 'long.51');
  await page.waitForURL(`${server.url}/attempts/long.51`);
});

test('models are counted once, a wide grid shows that it scrolls, and a cancelled attempt is no trouble', async () => {
  const attempts = ['loop', 'one-shot'].flatMap((agent) =>
    ['ada', 'bob', 'cy'].map((model) => attempt(settingsOf(model, {}, { agent }), 'pack', { type: 'cancel' })),
  );
  await storeRun(server.store, 'wide', attempts);
  const page = await openPage(`${server.url}/runs/wide`, { viewport: { width: 1280, height: 800 } });
  await page.getByText('resume wide --cancelled').waitFor();
  await settled(page);
  const text = await page.locator('main').innerText();
  expect(text).toContain('6 attempts by 3 models with 2 agents on 1 corpus');
  expect(text).not.toContain('Needs attention');

  const shadow = () => page.evaluate("getComputedStyle(document.querySelector('.scroller:has(.run-grid)')).boxShadow");
  await until(async () => expect(await shadow()).toContain('inset'));
  await page.setViewportSize({ width: 1600, height: 800 });
  await until(async () => expect(await shadow()).toBe('none'));
});

test('a page that has lost the server says so, and keeps what it showed', async () => {
  await storeRun(server.store, 'last', [attempt('ada', 'pack', graded('solved'))]);
  const page = await openPage(`${server.url}/runs/last`);
  await untilListed(page, ['last.1']);
  server.process.kill('SIGKILL');
  await page.getByText('not live').waitFor();
  await untilListed(page, ['last.1']);
});
