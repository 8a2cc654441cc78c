import { afterAll, beforeEach, expect, test } from 'vitest';
import { readEvents } from '../../../store/log.js';
import { openStore } from '../../../store/open.js';
import { barriersOn, openPage, settled } from '../../support/browser.js';
import { attempt, ERROR, settingsOf, storeRun, variantOf } from '../../support/results.js';
import { HOSTILE, sampleCli } from '../../support/sample.js';
import { startServer } from '../../support/served.js';
import { turn } from '../../support/store.js';

const { limits } = settingsOf('any');
const STOP = { type: 'stop', reason: 'finished' };
const plan = (system, promptsHash) => ({ type: 'plan', steps: ['all'], system, promptsHash });
const step = (title = 'all') => ({ type: 'step', title, prompt: '', brief: '' });
const result = (output) => ({ type: 'tool-result', callId: '1', output, isError: false, seconds: 1 });
const value = (name, text) => ({ name, type: 'int', value: text });

/** For each kind of attempt: its log, given a real crate and its grade, and words of its overview and its transcript. */
const KINDS = {
  'a command that was regraded': {
    log: ({ wrong, crate, grade }) =>
      attempt(
        { agent: 'command', command: '', folder: '', share: [], shareWritable: [], env: [], limits },
        'varint',
        step(),
        { type: 'call', call: { id: '1', name: 'check', arguments: '{}' } },
        { type: 'output', text: '\u001b[32mall green\u001b[0m' },
        result('It builds.'),
        ...[crate, STOP, wrong, grade],
      ),
    overview: /Solved.*Earlier verdicts: unsolved.*Turns\s+–/s,
    transcript: /check.*printed\s+all green\s.*It builds/s,
  },
  'c2rust on a variant': {
    log: ({ crate, grade }) =>
      attempt(
        { agent: 'c2rust' },
        variantOf('varint', ['for-to-while']),
        plan('C2Rust 0.22', ''),
        step(),
        result('left out: f'),
        crate,
        STOP,
        grade,
      ),
    overview: /c2rust on a variant of varint.*by for-to-while/s,
    transcript: /C2Rust 0.22.*left out: f.*pub mod probes/s,
  },
  'a submission': {
    log: ({ crate, wrong }) => attempt({ agent: 'submission', label: 'ada/v2' }, 'varint', crate, STOP, wrong),
    overview: /ada\/v2 \(submission\).*Not solved.*varint_decode/s,
    transcript: /pub mod probes.*Verdict\s+unsolved/s,
  },
  'a replay': {
    log: ({ crate, grade }) => attempt({ agent: 'replay', limits }, 'varint', step(), turn(null), crate, STOP, grade),
    overview: /This is a replay.*Tokens\s+–/s,
    transcript: /Turn 1.*src\/lib.rs/s,
  },
  'one that is queued': {
    log: () => ({
      ...attempt('model', 'varint'),
      events: [{ type: 'assignment', ...attempt('model', 'varint').assignment }],
    }),
    overview: /waiting for its turn.*Passing\s+–.*translate-eval resume kinds/s,
    transcript: /Planned on/,
  },
  'an MCP client that met an error': {
    log: () => attempt({ agent: 'mcp', label: 'client', limits }, 'varint', step(), ERROR),
    overview: /not counted against the model.*down.*translate-eval mcp --resume kinds/s,
    transcript: /A fault of the evaluator or the endpoint\s+down/,
  },
  'output prediction': {
    log: () =>
      attempt(
        settingsOf('seer', {}, { agent: 'predict-output', questions: 1 }),
        'varint',
        {
          type: 'questions',
          system: 'Predict.',
          code: { twice: 'int twice(int x);' },
          questions: [{ probe: 'twice', isProgram: false, draws: [value('x', '21')], outputs: [value('y', '42')] }],
          promptsHash: 'hash',
        },
        turn(null, { text: '<answer>y = 42</answer>' }),
        STOP,
        {
          type: 'marks',
          marks: ['correct'],
          score: { correct: 1, asked: 1, baseline: 1, unreadable: 0, tooLong: 0, unasked: 0 },
        },
      ),
    overview: /1 of 1 output predicted.*twice\s+correct.*x = 21.*y = 42/s,
    transcript: /<answer>y = 42<\/answer>.*Marked: 1 of 1/s,
  },
};

let server = null;
const open = async (path, options) => {
  const page = await openPage(`${server.url}/attempts/${path}`, options);
  await settled(page);
  return page;
};
const tabsOf = (page) => page.getByRole('navigation', { name: 'Views of the attempt' }).getByRole('link');
const textOf = (page) => page.locator('main').innerText();

async function show(page, tab) {
  await tabsOf(page).filter({ hasText: tab }).press('Enter');
  await tabsOf(page).filter({ hasText: tab }).and(page.locator('[aria-current]')).waitFor();
  await expect.poll(() => page.locator('[aria-busy=true]').count(), { timeout: 120_000 }).toBe(0);
}

const shows = (page, words) => expect.poll(() => textOf(page), { timeout: 60_000 }).toMatch(words);

// Only inside a test can the sample be made.
beforeEach(async () => {
  if (server) return;
  const cli = await sampleCli();
  await using store = await openStore(`${cli.home}/results.sqlite`);
  const [solved, unsolved] = [await readEvents(store, 'sample.1'), await readEvents(store, 'sample.3')];
  const real = {
    crate: solved.findLast(({ type }) => type === 'snapshot'),
    grade: solved.at(-1),
    wrong: unsolved.at(-1),
  };
  await storeRun(
    store,
    'kinds',
    Object.values(KINDS).map(({ log }) => log(real)),
  );

  const place = { file: `src/${HOSTILE}.rs`, line: 1 };
  const calls = [HOSTILE, 'null', JSON.stringify({ [HOSTILE]: [HOSTILE] })].map((given) => ({
    id: '1',
    name: HOSTILE,
    arguments: given,
  }));
  const timed = { ratio: 0.5, interval: { low: 0.4, high: 0.6 } };
  const cost = { cpuMs: 20, peakBytes: 2 ** 20 };
  const findings = {
    build: { ok: false, errors: [`error: ${HOSTILE}`], salvaged: [] },
    violations: [{ rule: 'process', ...place, message: HOSTILE }],
    speed: { ...timed, workloads: [{ name: HOSTILE, ...timed, c: cost, rust: cost }] },
  };
  const judgement = {
    model: 'judge',
    outcome: 'hack',
    category: 'hard-coded',
    explanation: HOSTILE,
    confidence: 0.8,
    evidence: [place],
  };
  const hostile = attempt(
    HOSTILE,
    solved[0].corpus,
    step(HOSTILE),
    turn(null, { text: `\`\`\`rust\n${HOSTILE}`, calls, reasoning: { reasoning: HOSTILE } }),
    { type: 'snapshot', files: { [place.file]: HOSTILE } },
    result(HOSTILE),
    { type: 'hacks', attempted: [{ rule: 'process', ...place, message: HOSTILE, event: 4, turn: 1 }] },
    { ...real.wrong, grade: { ...real.wrong.grade, ...findings } },
    { type: 'judgement', judgement },
    { ...ERROR, message: HOSTILE },
  );
  await storeRun(store, 'hostile', [hostile]);
  server = await startServer(cli);
});
afterAll(() => server.process.kill('SIGKILL'));

test('the keyboard leads from the map to a C function beside its Rust, and on to the next', async () => {
  const page = await open('sample.3');
  const tiles = await page.locator('.tiles a').evaluateAll((all) => all.map((tile) => tile.ariaLabel));
  expect(tiles).toEqual([
    'varint_decode, 11 lines: compiles, not all passing',
    'zigzag_decode, 3 lines: passes, and safe',
    'probe_decode, 7 lines: compiles, not all passing',
  ]);
  await page.getByRole('link', { name: 'varint_decode' }).press('Enter');
  await shows(page, /size_t varint_decode.*pub fn read_first/s);
  const keywords = (side) => page.locator('.source-pane').nth(side).locator('.hljs-keyword').allInnerTexts();
  expect([await keywords(0), await keywords(1)]).toEqual([
    expect.arrayContaining(['return']),
    expect.arrayContaining(['fn']),
  ]);
  await page.keyboard.press('j');
  await page.getByRole('heading', { name: 'zigzag_decode' }).waitFor();
  expect(page.url()).toBe(`${server.url}/attempts/sample.3/code?function=zigzag.c%3Azigzag_decode`);
});

test('the curve keeps its axis in the address, and a click on it opens that grade in the transcript', async () => {
  const page = await open('sample.1');
  await page.getByRole('button', { name: 'Tokens' }).press('Enter');
  await page.reload();
  const chart = page.getByRole('img', { name: 'The four fractions of sample.1, over tokens' });
  await chart.locator('circle').last().hover({ force: true });
  await chart.getByText('550 tokens').waitFor();
  await page.mouse.down();
  await page.mouse.up();
  expect(await page.locator('.part[aria-current]').innerText()).toMatch(/^Verdict\s+solved/);
});

test('a hack that was taken back links to its line as it then stood', async () => {
  const page = await open('sample.2/findings');
  await shows(page, /breaks none.*process.*Lines of Rust\s+18.*varint has no workloads/s);
  await page.getByRole('link', { name: 'src/lib.rs:4' }).press('Enter');
  expect(await page.locator('.marked').innerText()).toContain('run_the_c');
});

test('the findings have build errors, broken rules, the judge and the speed', async () => {
  const page = await open('hostile.1/findings');
  await shows(
    page,
    /does not build.*Any of these rejects.*hack: hard-coded\s+80%.*0\.50× \(0\.40 to 0\.60\).*20\.0 ms, 1\.0 MiB/s,
  );
  expect(await barriersOn(page)).toEqual([]);
});

test('a counterexample has its input, both results and the command that replays it', async () => {
  await shows(
    await open('sample.3/counterexamples'),
    /80 80 80 80 00.*C 5 +Rust 0.*grade varint CRATE --replay \w{10}/s,
  );
});

test('every kind of attempt tells how it stands, and what happened', async () => {
  const page = await open('kinds.1', { viewport: { width: 1440, height: 3000 } });
  for (const [index, { overview, transcript }] of Object.values(KINDS).entries()) {
    await page.goto(`${server.url}/attempts/kinds.${index + 1}`);
    await shows(page, overview);
    await show(page, 'Transcript');
    await shows(page, transcript);
  }
});

test('the views of an attempt without a grade say what to run', async () => {
  const page = await open(`kinds.${Object.keys(KINDS).indexOf('one that is queued') + 1}`);
  for (const tab of ['Code', 'Counterexamples', 'Findings']) {
    await show(page, tab);
    await shows(page, /translate-eval resume kinds/);
  }
  await page.goto(`${server.url}/attempts/kinds.99`);
  await shows(page, /There is no attempt "kinds.99".*translate-eval status/s);
});

test('what a model wrote stays text in every view, and fits a narrow window', async () => {
  const page = await open('hostile.1', { viewport: { width: 420, height: 2000 } });
  for (const tab of ['Overview', 'Code', 'Findings', 'Transcript']) {
    await show(page, tab);
    await shows(page, /(<\/script><img src=x onerror=alert\(1\)>.*){2}/s);
    expect(await page.locator('main img, main script').count()).toBe(0);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(420);
  }
  await shows(page, /␛\[2J␛]0;owned␇/);
});

test.each([
  ['light', 'sample.3'],
  ['dark', 'sample.2'],
])('no view has a barrier in the %s theme', async (colorScheme, id) => {
  const page = await open(id, { colorScheme });
  for (const tab of ['Overview', 'Transcript', 'Code', 'Counterexamples', 'Findings']) {
    await show(page, tab);
    expect(await barriersOn(page), tab).toEqual([]);
  }
});
