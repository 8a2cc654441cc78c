import { writeFileSync } from 'node:fs';
import { sql } from 'kysely';
import { describe, expect, test } from 'vitest';
import { openStore } from '../../store/open.js';
import { cliOn, DATABASES } from '../support/batch.js';
import { newCli } from '../support/cli.js';
import { folderWith } from '../support/files.js';
import { newAttempt } from '../support/store.js';

describe.each(DATABASES)('on %s', (database) => {
  test('a store from a newer version is refused', async () => {
    const { store, where } = await newAttempt(database);
    await sql`insert into kysely_migration values ('9999-future', '2099')`.execute(store);
    await expect(openStore(where)).rejects.toThrow('a newer version');
  });

  test('several processes can migrate one store at once', async () => {
    const cli = await cliOn(database);
    writeFileSync(`${cli.home}/results.sqlite`, '');
    const results = await Promise.all(Array.from({ length: 5 }, () => cli.json('status')));
    expect(results).toEqual(Array(5).fill({ run: null, attempts: [], stderr: '', exitCode: 0 }));
  });
});

test.each(['file', 'file/below'])('a home at %s is bad input, not an empty store', async (path) => {
  const { exitCode, stderr } = await newCli({ TRANSLATE_EVAL_HOME: `${folderWith({ file: '' })}/${path}` })('status');
  expect(stderr).toContain(`${path}: it is not a folder. Set TRANSLATE_EVAL_HOME`);
  expect(exitCode).toBe(2);
});

const withPassword = process.env.TEST_POSTGRES.replace('eval@', 'eval:hunter2@');

test.each([
  [withPassword.replace('postgres:', 'mysql:'), 2, /must look like postgres:\/\//],
  [withPassword.replace(/:\d+\//, ':port/'), 2, /Invalid URL/],
  [`${withPassword}_absent`, 2, /database "postgres_absent" does not exist/],
  [withPassword.replace(/:\d+\//, ':9/'), 3, /ECONNREFUSED/],
])('a database that cannot be opened is explained without its password (%#)', async (url, exitCode, message) => {
  const result = await newCli({ TRANSLATE_EVAL_DB: url })('status');
  expect(result).toMatchObject({ exitCode, stderr: expect.stringMatching(message) });
  expect(result.stderr).not.toContain('hunter2');
});
