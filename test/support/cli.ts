import { join } from 'node:path';
import { execa } from 'execa';
import { packageRoot } from '../../system/paths.js';
import { folderWith } from './files.js';

/** The built command line, with a store of its own. */
export function newCli(env = {}) {
  const home = folderWith();
  const options = { reject: false, forceKillAfterDelay: false, env: { TRANSLATE_EVAL_HOME: home, ...env } };
  const cli = (...args) => execa(process.execPath, [join(packageRoot, 'dist/cli/main.js'), ...args], options);
  const json = async (...args) => {
    const { stdout, stderr, exitCode } = await cli(...args, '--json');
    return { ...JSON.parse(stdout), stderr, exitCode };
  };
  return Object.assign(cli, { json, home, env: options.env });
}
