import { cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { type Files, scratchFolder, writeFiles } from '../../system/files.js';
import { packageRoot } from '../../system/paths.js';

const LEAF = 'export const leaf = 1; export type Leaf = 1;';

const LAWFUL = {
  ...Object.fromEntries(['system', 'graders', 'agent', 'store', 'jobs'].map((name) => [`${name}/leaf.ts`, LEAF])),
  'cli/down.ts': "import '../jobs/leaf.ts'; import '../store/leaf.ts'; import 'commander';",
  'store/types.ts': "import type { Leaf } from '../agent/leaf.js'; import 'kysely'; export type Row = Leaf;",
  'system/tether.ts': "import './leaf.ts'; import 'execa';",
};

test('imports that follow the rules pass', async () => {
  expect(await checkImports(LAWFUL)).toEqual({ exitCode: 0, lines: ['The import rules hold in 8 modules.'] });
});

test('each broken rule is named, and so is a module that was not checked', async () => {
  const { exitCode, lines } = await checkImports({
    ...LAWFUL,
    'graders/up.ts': "import type { Leaf } from '../agent/leaf.js'; export type Up = Leaf;",
    'agent/aside.ts': "import '../store/leaf.ts';",
    'store/value.ts': "import '../graders/leaf.ts';",
    'store/jobs.ts': "import '../jobs/leaf.ts';",
    'jobs/model.ts': "import '@langchain/openai';",
    'graders/spawn.ts': "import 'execa';",
    'system/a.ts': "import './b.ts';",
    'system/b.ts': "import './a.ts';",
    'stray/module.ts': LEAF,
  });
  expect(exitCode).toBe(1);
  expect(lines.map((line) => line.split(' imports ')[0]).sort()).toEqual([
    'agent-imports-one-way: agent/aside.ts',
    'graders-imports-one-way: graders/up.ts',
    'library-belongs-in-agent: jobs/model.ts',
    'library-belongs-in-system-or-scripts: graders/spawn.ts',
    'no-cycles: system/a.ts',
    'not checked: stray/module.ts',
    'store-stands-aside: store/jobs.ts',
    'store-takes-only-types-and-schemas: store/value.ts',
  ]);
});

async function checkImports(files: Files<string>): Promise<{ exitCode?: number; lines: string[] }> {
  using project = scratchFolder();
  await writeFiles(project.path, files);
  for (const name of ['.dependency-cruiser.cjs', 'tsconfig.json', 'package.json']) {
    cpSync(join(packageRoot, name), join(project.path, name));
  }
  symlinkSync(join(packageRoot, 'node_modules'), join(project.path, 'node_modules'));
  const script = join(packageRoot, 'dist/scripts/check-imports.js');
  const { exitCode, all } = await execa(process.execPath, [script], { cwd: project.path, all: true, reject: false });
  return { exitCode, lines: all.split('\n') };
}
