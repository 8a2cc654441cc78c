import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startPostgres } from '../../scripts/postgres.js';

/** Tests share one new cache and one PostgreSQL server, and none can reach the user's results, key or endpoint. */
export default async function setup() {
  const root = mkdtempSync(join(tmpdir(), 'translate-eval-test-'));
  for (const name of Object.keys(process.env)) {
    if (/^(OPENAI_|LANGSMITH_|LANGCHAIN_|PG[A-Z]|TRANSLATE_EVAL_)/.test(name)) delete process.env[name];
  }
  process.env.TEST_ROOT = root;
  process.env.TRANSLATE_EVAL_CACHE = join(root, 'cache');
  process.env.TRANSLATE_EVAL_HOME = join(root, 'home');
  process.env.OPENAI_BASE_URL = 'http://127.0.0.1:9/v1';
  const postgres = await startPostgres();
  process.env.TEST_POSTGRES = postgres.url;
  return () => postgres[Symbol.asyncDispose]().finally(() => rmSync(root, { recursive: true, force: true }));
}
