import { expect, test } from 'vitest';
import { newCli } from '../support/cli.js';
import { folderWith } from '../support/files.js';

test('the catalog is listed without fetching anything', async () => {
  const { stdout } = await newCli()('corpus', 'list', '--json');
  expect(JSON.parse(stdout).find(({ name }) => name === 'zopfli')).toMatchObject({
    released: '2019-11-27',
    difficulty: 'hard',
    thirdParty: true,
  });
});

test('other C than the pinned is refused with exit code 2', async () => {
  const other = folderWith({ 'src/zopfli/other.c': '' });
  expect(await newCli()('corpus', 'fetch', 'zopfli', '--from', other)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('pins'),
  });
});
