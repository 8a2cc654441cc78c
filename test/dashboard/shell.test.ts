import { expect, test } from 'vitest';
import { barriersOn, openPage, settled } from '../support/browser.js';
import { newCli } from '../support/cli.js';
import { newToken, served } from '../support/served.js';

const backgroundOf = (page) => page.evaluate('getComputedStyle(document.body).backgroundColor');

test('the theme follows the system until one is chosen, and the choice outlasts a reload', async () => {
  const { url } = await served(newCli());
  const page = await openPage(url, { colorScheme: 'dark' });
  await settled(page);
  expect(await backgroundOf(page)).toBe('rgb(15, 18, 23)');
  await page.getByLabel('Theme').selectOption('light');
  await page.reload();
  await settled(page);
  expect(await backgroundOf(page)).toBe('rgb(246, 247, 249)');
});

test('a browser signs in where it wanted to go, and out again', async () => {
  const cli = newCli();
  const [viewer, submitter] = [await newToken(cli, 'ada', 'viewer'), await newToken(cli, 'bot', 'submitter')];
  const { url } = await served(cli, '--require-token');
  const page = await openPage(`${url}/search?q=a%26b`);
  expect(await barriersOn(page)).toEqual([]);
  const signIn = async (token) => {
    await page.getByLabel('Token').fill(token);
    await page.keyboard.press('Enter');
  };
  await signIn(submitter);
  await page.getByText("The dashboard needs a viewer's token.").waitFor();
  await signIn(viewer);
  await page.getByRole('button', { name: 'Sign out ada' }).waitFor();
  expect([page.url(), await page.evaluate('document.cookie')]).toEqual([`${url}/search?q=a%26b`, '']);

  await page.getByRole('button', { name: 'Sign out ada' }).click();
  await page.getByRole('button', { name: 'Sign in' }).waitFor();
});
