import { afterAll, beforeAll, expect, test } from 'vitest';
import { storeLongAttempt } from '../../../scripts/bench/long-log.js';
import { appendEvents, readEvents } from '../../../store/log.js';
import { openStore } from '../../../store/open.js';
import { sequencesOf } from '../../../store/pages.js';
import { openPage } from '../../support/browser.js';
import { newCli } from '../../support/cli.js';
import { settingsOf } from '../../support/results.js';
import { startServer } from '../../support/served.js';
import { assignmentOf, START, storeWithRun, turn } from '../../support/store.js';

const PATIENT = { timeout: 60_000 };
const cli = newCli();
const where = `${cli.home}/results.sqlite`;

let server = null;
let turns = null;
const open = (query) => openPage(`${server.url}/attempts/long.1/transcript?${query}`);

/** The words of all that can be seen without scrolling. */
const inView = (page) =>
  page.locator('.transcript').evaluate((pane) => {
    const { top, bottom } = pane.getBoundingClientRect();
    const isSeen = (box) => box.bottom > top + 10 && box.top < bottom;
    const parts = [...pane.querySelectorAll('[data-index]')].filter((each) => isSeen(each.getBoundingClientRect()));
    // biome-ignore lint/performance/useDomNodeTextContent: it is the text as laid out that is read
    return parts.map((each) => each.innerText).join('\n');
  });
const sees = (page, words) => expect.poll(() => inView(page), PATIENT).toMatch(words);

beforeAll(async () => {
  await using store = await openStore(where);
  turns = await sequencesOf(store, await storeLongAttempt(store, 'long', 500), ['turn'], 10_000);
  server = await startServer(cli);
});
afterAll(() => server.process.kill('SIGKILL'));

test('a link opens at its event, unfolded, and only what is near it is fetched and drawn', async () => {
  const page = await open(`event=${turns[400] + 2}`);
  await sees(page, /^Turn 401/);
  const marked = page.locator('.part[aria-current]');
  expect(await marked.innerText()).toMatch(/^read_file.*f39\(\).*Show less/s);
  expect(await page.locator('[data-index]').count()).toBeLessThan(20);
  const asked = await page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)");
  expect(asked.filter((name) => name.includes('/events')).length).toBeLessThan(5);
});

test('the keyboard moves by entry, to a turn and to both ends, and the address follows', async () => {
  const page = await open('step=2');
  await sees(page, /^Step 2: part 2/);
  for (const key of 'jjjk') await page.keyboard.press(key);
  await sees(page, /^Turn 52/);
  expect(new URL(page.url()).searchParams.get('event')).toBe(String(turns[51]));
  await page.keyboard.press('End');
  await sees(page, /Verdict\s+solved/);
  await page.keyboard.press('Home');
  await sees(page, /^Planned on/);
  await page.getByLabel('Turn').fill('250');
  await page.keyboard.press('Enter');
  await sees(page, /^Turn 250.*write_file.*\+2\s+−2.*f51\(\) -> u32 { 250 }/s);
});

test('the reader can scroll away from a link, and unfold everything', async () => {
  const page = await open(`event=${turns[100]}`);
  await sees(page, /^Turn 101/);
  await page.locator('.transcript').hover();
  await page.mouse.wheel(0, 6000);
  await sees(page, /^Turn 1(0[5-9]|[12]\d).*Show all 40 lines/s);
  await page.getByLabel('Unfold all').press('Space');
  await expect.poll(() => page.getByRole('button', { name: 'Show all' }).count(), PATIENT).toBe(0);
  expect(page.url()).toContain('unfold=all');
});

test('an attempt that runs is followed until the reader goes back, and its verdict arrives by itself', async () => {
  const { store, ids, take } = await storeWithRun(where, [assignmentOf(settingsOf('model'))]);
  const claim = await take(ids[0]);
  // The worker then counts as alive however long the test takes.
  await store.updateTable('workers').set({ seen_at: '2999-01-01T00:00:00.000Z' }).execute();
  const log = (...events) => appendEvents(store, claim, events);
  const say = (text) => turn(null, { text });
  await log(START, ...Array.from({ length: 30 }, () => say('Thinking.')), say('So far.'));
  const page = await openPage(`${server.url}/attempts/demo.1/transcript`);
  await sees(page, /So far/);

  await log(
    ...Array.from({ length: 20 }, () => say('More.')),
    turn(null, { calls: [{ id: '1', name: 'check', arguments: '' }] }),
  );
  await sees(page, /check/);
  await log({ type: 'tool-result', callId: '1', output: 'It builds.', isError: false, seconds: 1 });
  await sees(page, /check\s+It builds/);

  await page.keyboard.press('Home');
  await log(say('Done.'), (await readEvents(store, 'long.1')).at(-1));
  await page.getByText('of 53').waitFor();
  await page.locator('.badge', { hasText: 'solved' }).waitFor();
  await sees(page, /^Planned on/);
});
