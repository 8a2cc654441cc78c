import { existsSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Corpus } from '../../corpora/corpus.js';
import { InputError } from '../../system/errors.js';
import { askProgram, isExecutable } from '../../system/programs.js';
import { startTethered } from '../../system/tether.js';
import type { CommandSettings } from '../settings.js';
import { wordsOf } from './named-files.js';
import { type PrivatePaths, privatePaths, sealOver } from './private-paths.js';

/** On the program's path, though perhaps not on ours. */
const SUPPLIED = ['check', 'te-test', 'cargo', 'rustc'];

/** Refuses what can be seen to fail without running it. */
export async function requireStartable(settings: CommandSettings, corpus: Corpus): Promise<void> {
  const { command, folder, share, shareWritable } = settings;
  const hidden = privatePaths(corpus);
  for (const path of [...share, ...shareWritable]) requireShareable(resolve(folder, path), hidden);

  const { ok, stderr } = await startTethered({ file: '/bin/sh', args: ['-n', '-c', command] }).ended;
  if (!ok) throw new InputError(`The command is not a valid shell line: ${stderr}`);

  const program = wordsOf(command).find((word) => !/^\w+=/.test(word)) ?? '';
  // Only the shell knows what an expansion or a function will come to.
  if (!/^[\w./ +-]+$/.test(program) || /^[^;&|]*(=\$\(|`|\(\s*\)|PATH=)/.test(command)) return;
  if (program.includes('/')) {
    const path = resolve(folder, program);
    requireShareable(path, hidden);
    if (!isExecutable(path)) throw new InputError(`The command cannot start: ${path} is not an executable file.`);
  } else if (!SUPPLIED.includes(program) && !(await askProgram('/bin/sh', ['-c', 'command -v -- "$0"', program]))) {
    throw new InputError(`The command cannot start: there is no ${program} on the PATH.`);
  }
}

function requireShareable(path: string, hidden: PrivatePaths): void {
  if (!existsSync(path)) throw new InputError(`The command needs ${path}, which does not exist.`);
  const seal = sealOver(path, hidden);
  if (seal) throw new InputError(`The command cannot be shown ${path}: no agent may see into ${seal}.`);
  if (hidden.veiled.includes(realpathSync(path))) {
    throw new InputError(`The command cannot be shown all of ${path}. Share only the files or folders that it needs.`);
  }
}
