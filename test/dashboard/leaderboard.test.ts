import { afterAll, beforeAll, expect, test } from 'vitest';
import { cliOn } from '../support/batch.js';
import { barriersOn, openPage, settled } from '../support/browser.js';
import { newCli } from '../support/cli.js';
import { MARKUP, storeLeague } from '../support/league.js';
import { served, startServer } from '../support/served.js';

let [cli, server] = [null, null];
beforeAll(async () => {
  cli = await cliOn('SQLite');
  await storeLeague(cli.where);
  server = await startServer(cli);
});
afterAll(() => void server.process.kill('SIGKILL'));

async function open(path, options = {}) {
  const page = await openPage(server.url + path, options);
  await settled(page);
  return page;
}

const tableOf = (page, name) => page.getByRole('region', { name, exact: true });
const rowsOf = (page, name) => tableOf(page, name).locator('tbody tr').allInnerTexts();
const textOf = (page) => page.locator('main').innerText();

test('it shows the figures that `report` prints, and a name stays text in tables and charts', async () => {
  const page = await open('/leaderboard');
  const [first, second] = await rowsOf(page, 'Ranking');
  const { stdout } = await cli('report', '--all');
  expect(first).toContain(/75% \(\d+–\d+\)/.exec(stdout)[0]);
  expect(second).toContain(MARKUP);
  expect((await rowsOf(page, 'Drop'))[0]).toContain(/\+75 \(\S+ to \S+\)/.exec(stdout)[0]);
  await expect.poll(() => page.getByRole('img', { name: 'Dynamic Points' }).locator('circle').count()).toBe(3);
  await expect.poll(() => page.getByRole('img', { name: 'against the cost' }).locator('circle').count()).toBe(1);
  expect(await textOf(page)).toContain(`Not drawn, since no cost is known: ${MARKUP}.`);
  expect(await barriersOn(page)).toEqual([]);
});

test('a date window is set by keyboard and kept in the address, and a wrong date can be mended', async () => {
  const page = await open('/leaderboard');
  const from = page.getByLabel('Corpora released from');
  await from.fill('soon');
  await from.press('Enter');
  expect(await page.getByRole('alert').innerText()).toContain('soon');
  await from.fill('2022');
  await from.press('Tab');
  await page.getByRole('row', { name: /^1 steady 2\/2 .*50%/ }).waitFor();
  expect(page.url()).toBe(`${server.url}/leaderboard?releasedFrom=2022`);
});

test('too little data gets a statement, and no number', async () => {
  const text = await textOf(await open('/leaderboard?run=february'));
  for (const statement of ['there is only one', 'No scored attempt recorded its cost', 'No attempt at a variant'])
    expect(text).toContain(statement);
  expect(await textOf(await open('/leaderboard?asOf=2025-01-01'))).toContain('There is nothing to rank.');
});

test('two models are compared, swapped by keyboard, and fit a narrow window in the dark', async () => {
  const page = await open('/leaderboard', { colorScheme: 'dark', viewport: { width: 400, height: 800 } });
  const overflow = () => page.evaluate('document.documentElement.scrollWidth - innerWidth');
  expect(await overflow()).toBe(0);
  await page.getByRole('link', { name: 'Compare two models' }).press('Enter');
  await page.getByRole('heading', { name: `steady against ${MARKUP}` }).waitFor();
  expect((await rowsOf(page, 'Paired differences'))[0]).toMatch(/^solved.*75%.*25%.*\+50/s);
  await page.getByRole('button', { name: 'Swap' }).press('Enter');
  await page.getByRole('heading', { name: `${MARKUP} against steady` }).waitFor();
  expect((await rowsOf(page, 'Paired differences'))[0]).toMatch(/^solved.*25%.*75%.*-50/s);
  expect([await overflow(), await barriersOn(page)]).toEqual([0, []]);
});

test('an empty store says what to run', async () => {
  const { url } = await served(newCli());
  const page = await openPage(`${url}/leaderboard`);
  await page.getByText('translate-eval run wringer --model NAME').waitFor();
  await page.goto(`${url}/compare?by=model`);
  await settled(page);
  expect(await textOf(page)).toContain('It takes two models to compare.');
});
