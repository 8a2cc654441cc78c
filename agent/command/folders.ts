import { chmod, mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Corpus } from '../../corpora/corpus.js';
import { plainManifest } from '../../graders/build/plain-manifest.js';
import { runtimeFiles } from '../../graders/build/runtime.js';
import { type Files, scratchFolder, writeFiles } from '../../system/files.js';
import { packageRoot } from '../../system/paths.js';
import { askProgram } from '../../system/programs.js';
import { shellWord } from '../../system/text.js';
import type { Task } from '../task.js';
import { TASK_FILE } from '../whole-project.js';
import { Workspace } from '../workspace.js';

/** `tools` holds bin/ for the program's path, and all that this needs. `readOnly` lies within the workspace. */
export type Folders = AsyncDisposable & { workspace: string; tools: string; readOnly: string[] };

/** In `tools`. A shell that reads it gets our `test` in place of its own. */
export const SHELL_START_FILE = 'test.sh';

/** Writes the workspace to disk, with the crate of the last snapshot. */
export async function layOutFolders({ corpus, log }: Task, taskText: string): Promise<Folders> {
  const scratch = scratchFolder();
  const [workspace, tools] = [join(scratch.path, 'workspace'), join(scratch.path, 'tools')];
  const files = {
    ...Object.fromEntries(new Workspace(corpus, log).files()),
    [TASK_FILE]: taskText,
    'Cargo.toml': manifest(join(tools, 'te_probe')),
  };
  await mkdir(join(workspace, 'src'), { recursive: true });
  await writeFiles(workspace, files);
  await writeTools(tools, corpus);

  const names = new Set(Object.keys(files).map((path) => path.replace(/\/.*/, '')));
  return {
    workspace,
    tools,
    readOnly: [...names].filter((name) => name !== 'src').map((name) => join(workspace, name)),
    async [Symbol.asyncDispose]() {
      // The program may have left folders that are locked, or too deep for Node.
      await askProgram('sh', ['-c', 'chmod -R u+rwx "$0"; rm -rf "$0"', workspace]);
      scratch[Symbol.dispose]();
    },
  };
}

async function writeTools(tools: string, corpus: Corpus): Promise<void> {
  const runtime = Object.entries(await runtimeFiles()).map(([path, content]) => [`te_probe/${path}`, content]);
  const call = (tool: string): string =>
    `exec ${shellWord(process.execPath)} ${shellWord(join(tools, 'caller.mjs'))} ${tool} "$@"`;
  const scripts = {
    'bin/check': call('check'),
    'bin/te-test': call('test'),
    'bin/test': `${testFunction(tools, corpus)}test "$@"`,
  };
  const files: Files<string | Buffer> = {
    ...Object.fromEntries(runtime),
    ...Object.fromEntries(Object.entries(scripts).map(([path, body]) => [path, `#!/bin/sh\n${body}\n`])),
    [SHELL_START_FILE]: testFunction(tools, corpus),
    'caller.mjs': await readFile(join(packageRoot, 'dist/agent/command/caller.js')),
  };
  await writeFiles(tools, files);
  for (const path of Object.keys(scripts)) await chmod(join(tools, path), 0o755);
}

/** Ours with no argument or a probe's name, and otherwise the ordinary one. */
function testFunction(tools: string, { probes }: Corpus): string {
  const ours = ['0:', ...probes.map(({ name }) => `1:${name}`)].join('|');
  return `test() { case "$#:\${1-}" in ${ours}) ${shellWord(join(tools, 'bin/te-test'))} "$@" ;; *) [ "$@" ] ;; esac; }\n`;
}

function manifest(runtime: string): string {
  const comment = 'For plain cargo and editors. Grading uses a manifest of its own.';
  return plainManifest({ name: 'candidate', runtime: { path: runtime, comment } });
}
