import { expect, test } from 'vitest';
import { newCli } from '../support/cli.js';
import { folderWith } from '../support/files.js';

test.each(['file', 'file/below'])('a home at %s is bad input, not an empty store', async (path) => {
  const { exitCode, stderr } = await newCli({ TRANSLATE_EVAL_HOME: `${folderWith({ file: '' })}/${path}` })('status');
  expect(stderr).toContain(`${path}: it is not a folder. Set TRANSLATE_EVAL_HOME`);
  expect(exitCode).toBe(2);
});
