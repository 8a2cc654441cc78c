import { afterAll, beforeAll, expect, test } from 'vitest';
import { differentLines } from '../../dashboard/compare/different-lines.js';
import { fillStore } from '../../scripts/bench/fill-store.js';
import { appendEvents, readEvents } from '../../store/log.js';
import { openStore } from '../../store/open.js';
import { barriersOn, openPage, settled } from '../support/browser.js';
import { newCli } from '../support/cli.js';
import { attempt, settingsOf, storeRun, variantOf } from '../support/results.js';
import { HOSTILE, sampleCli } from '../support/sample.js';
import { served, startServer } from '../support/served.js';
import { turn } from '../support/store.js';

const WAIT = { timeout: 60_000 };
let [server, database] = [null, null];

beforeAll(async () => {
  const cli = await sampleCli();
  database = `${cli.home}/results.sqlite`;
  await using store = await openStore(database);
  const events = await readEvents(store, 'sample.1');
  const [{ corpus }, verdict] = [events[0], events.findLast(({ type }) => type === 'grade')];
  const gradedOn = (provenance, functions = verdict.grade.functions) => ({
    ...verdict,
    grade: { ...verdict.grade, functions, provenance: { ...verdict.grade.provenance, ...provenance } },
  });
  const [first] = verdict.grade.functions;
  const odd = { ...first, name: HOSTILE, rust: null };
  const variant = variantOf('varint', ['rename'], { hash: corpus.hash });
  await storeRun(store, 'a&b #1', [
    attempt(settingsOf(HOSTILE, { temperature: 0.5 }), { ...corpus, name: HOSTILE }, gradedOn({}, [odd, odd])),
    attempt('m', corpus, gradedOn({ corpusHash: 'later', evaluator: '99' })),
    attempt('m', variant, gradedOn({ corpusHash: variant.hash, originalHash: corpus.hash })),
    attempt('m', corpus),
  ]);
  server = await startServer(cli);
});
afterAll(() => server.process.kill('SIGKILL'));

async function compare(query, options) {
  const page = await openPage(`${server.url}/compare?${new URLSearchParams(query)}`, options);
  await settled(page);
  return page;
}

async function press(locator) {
  await locator.press('Enter');
  await settled(locator.page());
}

const queryOf = (page) => Object.fromEntries(new URL(page.url()).searchParams);
const region = (page, name) => page.getByRole('region', { name, exact: true });
const link = (within, name) => within.getByRole('link', { name, exact: true });
const rowsOf = (page, name) => region(page, name).locator('tbody tr').allInnerTexts();
const groupsOf = async (page) =>
  (await page.locator('.matches').allInnerTexts()).map((text) => text.replace(/\s+/g, ' '));

test('the overview has figures and their differences, both curves, and what passes where', async () => {
  const page = await compare({ a: 'sample.1', b: 'sample.3' });
  expect(await rowsOf(page, 'Figures')).toEqual(
    expect.arrayContaining([
      'Compiling\t100%\t100%\tsame',
      'Passing\t100%\t14%\t+85.7 points',
      'Tokens\t550\t440\t+110',
    ]),
  );
  await expect.poll(() => page.locator('.chart [aria-label=line] path').count(), WAIT).toBe(2);
  expect(await groupsOf(page)).toEqual([
    expect.stringMatching(/^Passing only in A: 2 functions ✓ × varint_decode/),
    expect.stringMatching(/^Passing in both: 1 function/),
  ]);
  expect(await rowsOf(page, 'Probes')).toEqual([
    expect.stringMatching(/^zigzag\s+passed\s+passed\s*$/),
    expect.stringMatching(/^decode\s+passed\s+failed mismatch$/),
  ]);
  expect(await rowsOf(page, 'Settings that differ')).toEqual(['Model\tcareful\thasty']);
  expect(await page.getByRole('note').count()).toBe(0);
  expect(await barriersOn(page)).toEqual([]);

  await page.getByLabel('Fraction', { exact: true }).selectOption('safe');
  await press(page.getByRole('button', { name: 'Tokens' }));
  await press(link(page, 'Swap A and B'));
  await page.getByRole('img', { name: 'The safe fraction of A: hasty and B: careful, over tokens' }).waitFor();
  expect(queryOf(page)).toEqual({ a: 'sample.3', b: 'sample.1', fraction: 'safe', over: 'tokens' });
  expect(await rowsOf(page, 'Figures')).toContain('Passing\t14%\t100%\t−85.7 points');
});

test('the code opens where the two differ, with both translations and the C, and keys move on', async () => {
  const page = await compare({ a: 'sample.1', b: 'sample.3', view: 'code' }, { colorScheme: 'dark' });
  await page.getByRole('heading', { name: 'varint_decode' }).waitFor();
  const panes = await page.locator('.source-pane pre').allInnerTexts();
  expect(panes).toEqual(
    ['fn read_first', 'fn read_first', 'varint_decode('].map((each) => expect.stringContaining(each)),
  );
  expect(await page.locator('.marked').allInnerTexts()).toEqual(
    ['take(5)', 'take(4)'].map((each) => expect.stringContaining(each)),
  );
  expect(await barriersOn(page)).toEqual([]);

  const listed = page.getByRole('navigation', { name: 'Functions' }).getByRole('link');
  await page.keyboard.press('j');
  await page.getByText('The two wrote the same Rust for it.').waitFor();
  expect(await listed.nth(1).getAttribute('aria-current')).toBe('true');
  await page.getByLabel('Only different results (2)').press('Space');
  await expect.poll(() => listed.count(), WAIT).toBe(2);
});

test('the transcripts move together or apart, and the address keeps both places', async () => {
  const page = await compare({ a: 'sample.1', b: 'sample.2', view: 'transcript' });
  const [a, b] = ['A', 'B'].map((letter) => region(page, `Transcript of ${letter}`));
  const marked = () => Promise.all([a, b].map((side) => side.locator('.part[aria-current]').allInnerTexts()));
  await page.getByLabel('Step of both').selectOption('2');
  await expect.poll(marked, WAIT).toEqual(Array(2).fill([expect.stringContaining('Step 2')]));
  await page.getByLabel('Step of both').blur();
  await page.keyboard.press('j');
  await expect.poll(() => Object.keys(queryOf(page)), WAIT).toEqual(expect.arrayContaining(['a-event', 'b-event']));
  const before = queryOf(page);

  await b.getByLabel('Turn').fill('2');
  await page.keyboard.press('Enter');
  await expect.poll(async () => (await marked())[1][0], WAIT).toContain('=1+1 </script><img src=x onerror=alert(1)>');
  await region(a, 'Transcript').press('k');
  await expect.poll(() => queryOf(page)['a-event'], WAIT).not.toBe(before['a-event']);
  await page.reload();
  await expect.poll(marked, WAIT).toEqual([[expect.stringContaining('Step 2')], [expect.stringContaining('=1+1')]]);
  expect(await page.locator('main img').count()).toBe(0);
  expect(await barriersOn(page)).toEqual([]);
});

test('it says where the corpora, their versions or the evaluators differ, and names stay text', async () => {
  const page = await compare({ a: 'sample.1', b: 'a&b #1.1' }, { viewport: { width: 400, height: 800 } });
  const notes = () => page.getByRole('note').allTextContents();
  expect(await notes()).toEqual([expect.stringContaining(`The corpora differ: A is on varint, and B on ${HOSTILE}.`)]);
  expect(await groupsOf(page)).toEqual(['only in A: 3', 'only in B: 2'].map((each) => expect.stringContaining(each)));
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(400);
  await press(page.locator('.matches a').last());
  await page.getByText('A has no function of this name in its grade.').waitFor();
  expect(queryOf(page).function).toMatch(/<img .*#2$/);
  expect(await page.locator('main img').count()).toBe(0);

  const expected = {
    'a&b #1.2': [/^The versions of varint differ: A has \w{12}, and B later\./, /evaluator .* 99 for B/],
    'a&b #1.3': [/A is on varint itself, and B on the variant varint-rename-1\./],
    'sample.1': [/the same attempt/],
  };
  for (const [id, patterns] of Object.entries(expected)) {
    await press(link(page, 'Change B'));
    await page.getByLabel('id', { exact: true }).fill(id);
    await page.keyboard.press('Enter');
    await expect.poll(notes, WAIT).toEqual(patterns.map((each) => expect.stringMatching(each)));
  }
});

test('a wrong id can be changed, what is unknown is no zero, and a side follows its attempt', async () => {
  const page = await compare({ a: 'sample.1', b: 'nothing.1' });
  expect(await page.getByRole('alert').innerText()).toContain('There is no attempt "nothing.1"');
  await press(link(page, 'Change B'));
  await press(link(page, 'a&b #1.4'));
  await region(page, 'Figures').waitFor();
  expect(await rowsOf(page, 'Figures')).toContain('Passing\t100%\t–\t–');

  await using store = await openStore(database);
  await appendEvents(store, { attempt: 'a&b #1.4', number: 0 }, [turn({ input: 50, output: 0 })]);
  await expect.poll(() => rowsOf(page, 'Figures'), WAIT).toContain('Tokens\t550\t50\t+500');
});

test('an empty store says what to run, and of 1,000 attempts two are chosen by keyboard', async () => {
  const cli = newCli();
  const page = await openPage(`${(await served(cli)).url}/compare`);
  await page.getByText('translate-eval run CORPUS --model MODEL').waitFor();
  await press(link(page, 'Two models'));
  await page.getByText('It takes two models to compare.').waitFor();

  await fillStore(`${cli.home}/results.sqlite`, 1000);
  await press(link(page, 'Two attempts'));
  const [a, b] = ['A', 'B'].map((letter) => region(page, `Attempt ${letter}`));
  await a.getByText('1–10 of 1,000 attempts').waitFor();
  expect(await barriersOn(page)).toEqual([]);
  await press(a.getByRole('button', { name: 'Last' }));
  await press(link(a, 'large.1000'));
  await b.getByText('1–10 of 100 attempts').waitFor();
  expect(await a.evaluate((card) => card === document.activeElement)).toBe(true);
  await b.getByLabel('model').selectOption('model-2');
  await b.getByText('1–10 of 20 attempts').waitFor();
  await press(link(b, 'large.48'));
  await region(page, 'Figures').waitFor();
  expect(queryOf(page)).toEqual({ a: 'large.1000', b: 'large.48' });
});

test('lines are marked by their numbers in their own files, and not where most differ', () => {
  const excerpt = (firstLine, lines) => ({ firstLine, text: lines.split(',').join('\n') });
  expect(differentLines(excerpt(10, 'a,b,c,d,e'), excerpt(1, 'x,y,a,  b,c,e'))).toEqual({
    a: [{ from: 13, to: 13 }],
    b: [{ from: 1, to: 2 }],
  });
  expect(differentLines(excerpt(1, 'a,b,c'), excerpt(1, 'x,y,c'))).toBeUndefined();
});
