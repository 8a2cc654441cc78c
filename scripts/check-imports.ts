// Holds the code to the rules of .dependency-cruiser.cjs.
import { existsSync, readFileSync } from 'node:fs';
import { execa } from 'execa';
import { glob } from 'tinyglobby';

type Cruise = {
  modules: { source: string }[];
  summary: { violations: { rule: { name: string }; from: string; to: string }[] };
};

const { include } = JSON.parse(readFileSync('tsconfig.json', 'utf8')) as { include: string[] };
const roots = [...include, 'dashboard', 'test'].filter((path) => existsSync(path));
const { stdout } = await execa('depcruise', ['--output-type', 'json', ...roots], {
  preferLocal: true,
  localDir: import.meta.dirname,
});
const { modules, summary } = JSON.parse(stdout) as Cruise;

// With a TypeScript that it does not support, dependency-cruiser reads no module and passes.
const cruised = new Set(modules.map(({ source }) => source));
const sources = await glob('**/*.{ts,tsx}', { ignore: ['node_modules', 'dist', '*.config.ts', '**/target'] });
const problems = [
  ...summary.violations.map(({ rule, from, to }) => `${rule.name}: ${from} imports ${to}`),
  ...sources.filter((path) => !cruised.has(path)).map((path) => `not checked: ${path}`),
  ...(sources.length === 0 ? ['found no source to check'] : []),
];

console.log(problems.length > 0 ? problems.join('\n') : `The import rules hold in ${sources.length} modules.`);
if (problems.length > 0) process.exitCode = 1;
