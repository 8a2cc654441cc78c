import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { folderWith } from '../support/files.js';

/** Gives this test, and the processes that it starts, a cache of their own. */
export function newCache({ size = '', files = {} } = {}) {
  const folder = folderWith(files);
  vi.stubEnv('TRANSLATE_EVAL_CACHE', folder);
  vi.stubEnv('TRANSLATE_EVAL_CACHE_SIZE', size);
  onTestFinished(() => vi.unstubAllEnvs());
  return folder;
}

/** Starts cache-user.js. It lives until it is killed, or the test ends. */
export function startUser() {
  const child = fork(join(import.meta.dirname, 'cache-user.js'), { execArgv: [] });
  const ended = once(child, 'exit');
  const ask = (name, request) => {
    child.send({ name, ...request });
    const died = ended.then(() => Promise.reject(new Error(`The process died during ${name}.`)));
    return Promise.race([once(child, 'message').then(([reply]) => reply), died]);
  };
  const kill = async () => {
    child.kill('SIGKILL');
    await ended;
  };
  onTestFinished(kill);
  return { ask, kill };
}

/** Makes folders in a process that is then gone, so that nothing holds them. */
export async function leaveFolders(...requests) {
  const user = startUser();
  const paths = [];
  for (const request of requests) paths.push((await user.ask('folder', request)).path);
  await user.kill();
  return paths;
}
