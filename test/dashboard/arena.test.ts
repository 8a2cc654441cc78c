import { expect, test } from 'vitest';
import { afterReading, servedArena } from '../support/arena.js';
import { barriersOn, openPage, settled } from '../support/browser.js';
import { newCli } from '../support/cli.js';
import { HOSTILE, sampleCli } from '../support/sample.js';
import { served } from '../support/served.js';

const MARKUP = '<img src=x onerror=alert(1)>';

test('with nothing to vote on, each tab says what to run', async () => {
  const page = await openPage(`${(await served(newCli())).url}/arena`);
  await page.getByText('translate-eval run CORPUS').waitFor();
  expect(await page.locator('main').innerText()).toContain('Only complete grades count');
  await page.getByRole('link', { name: 'Questions' }).click();
  await page.getByText('translate-eval serve --arena-model').waitFor();
  await page.getByRole('link', { name: 'Ratings' }).click();
  await page.getByText('No votes yet.').nth(1).waitFor();
});

test('translations are voted on by keyboard, and rated once each has won', async () => {
  const { url } = await served(await sampleCli());
  const page = await openPage(`${url}/arena`, { colorScheme: 'dark' });
  const sides = page.locator('.arena-pair > *');
  const voteFor = async (winner) => {
    await page.getByRole('button', { name: 'Left is better' }).waitFor();
    const texts = await sides.allInnerTexts();
    expect(texts.join()).not.toMatch(/careful|sly|sample/);
    await page.keyboard.press(texts[0].includes('// <b>halve</b>') === (winner === 'sly') ? '1' : '2');
    await page.getByRole('status').getByText(`${winner} beat`).waitFor();
  };
  await voteFor('sly');
  await page.reload();
  await page.getByRole('link', { name: 'sample.2' }).waitFor();
  expect(await barriersOn(page)).toEqual([]);
  await page.getByRole('link', { name: 'See the ratings' }).click();
  await page.getByText('It has only won').waitFor();

  await page.goBack();
  for (const winner of ['sly', 'sly', 'careful']) {
    await page.getByRole('button', { name: 'New battle' }).waitFor();
    await page.keyboard.press('n');
    await voteFor(winner);
  }
  await page.getByRole('link', { name: 'See the ratings' }).click();
  await page.getByRole('row', { name: 'sly 1095 at least 905 4 3 0 1' }).waitFor();
  expect(await barriersOn(page)).toEqual([]);
});

test('questions and answers stay text, a citation opens its lines, and typing is no vote', async () => {
  const answer = `${HOSTILE} [link](javascript:alert(1)) in \`zigzag.c:4\`, not zigzag.c:99.\n\`\`\`c\n${MARKUP}\n\`\`\``;
  const { url } = await servedArena(
    afterReading(({ messages }) => (messages[1].content === 'Fail?' ? { status: 401, body: {} } : answer)),
  );
  const page = await openPage(`${url}/arena/questions`);
  await settled(page);
  expect(await page.getByLabel('About the corpus').inputValue()).toBe('varint');
  const ask = async (label, question) => {
    await page.getByLabel(label).pressSequentially(question);
    await page.keyboard.press('Control+Enter');
  };
  // The request is held until the page has said that it waits.
  const waiting = page.getByText('Sending…').waitFor();
  await page.route('**/api/arena/questions', (route) => waiting.then(() => route.continue()), { times: 1 });
  await ask('Your question', MARKUP);
  await ask('A follow-up question', '1n');
  await page.locator('.arena-answer').nth(3).waitFor();
  expect(await page.locator('.arena-question').allInnerTexts()).toEqual([MARKUP, '1n']);
  const shown = await page.locator('.arena-answer').first().textContent();
  expect(shown).toContain(`${HOSTILE} [link](javascript:alert(1)) in zigzag.c:4, not zigzag.c:99 (no such line).`);
  expect(await page.locator('main img, main script, a[href^=javascript]').count()).toBe(0);
  expect(await page.locator('main').innerText()).not.toMatch(/heron|ibis|\d s ·/);
  expect(await barriersOn(page)).toEqual([]);

  await page.getByRole('link', { name: 'zigzag.c:4', exact: true }).first().press('Enter');
  expect(await page.getByRole('dialog').locator('.marked').innerText()).toContain('return (int32_t)');
  await page.keyboard.press('1');
  await page.keyboard.press('Escape');
  await page.locator('dialog').waitFor({ state: 'detached' });
  await page.keyboard.press('3');
  await page.getByRole('status').getByText('tied').waitFor();
  expect(await page.locator('.arena-pair').first().innerText()).toMatch(/Left: (heron|ibis)\s+[\d.]+ s · 2 turns/);

  await page.keyboard.press('n');
  await settled(page);
  await ask('Your question', 'Fail?');
  await page.getByText('That is no loss').waitFor();
  expect(await page.getByRole('button', { name: 'Left is better', disabled: false }).count()).toBe(0);
});
