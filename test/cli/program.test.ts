import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { programWith } from '../../cli/program.js';
import { groupBy } from '../../system/collections.js';
import { packageRoot } from '../../system/paths.js';

const program = await programWith();
const family = (command) => [command, ...command.commands.flatMap(family)];
const nameOf = (command) => (command.parent ? `${nameOf(command.parent)} ${command.name()}` : command.name());

function helpOf(command) {
  let help = '';
  command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
  return help;
}

/** The calls in a text that name a command or a flag which does not exist. */
function wrongCallsIn(text) {
  const calls =
    text.replaceAll('\\\n', ' ').match(/(?<=(?<![\w/.-])translate-eval |npm start -- )[a-z][^\n#|)`]*/g) ?? [];
  return calls.filter((call) => {
    const words = call.replace(/"[^"]*"|'[^']*'/g, 'quoted').split(/\s+/);
    let command = program;
    for (const word of words) command = command.commands.find((each) => each.name() === word) ?? command;
    const flags = [command, command.parent ?? command].flatMap(({ options }) => options.map(({ long }) => long));
    return command === program || words.some((word) => word.startsWith('--') && ![...flags, '--help'].includes(word));
  });
}

test('the check of calls finds a command and a flag that do not exist', () => {
  const text = 'translate-eval status --watch\ntranslate-eval stats\nnpm start -- corpus list --watch';
  expect(wrongCallsIn(text)).toEqual(['stats', 'corpus list --watch']);
});

test.for(family(program).map((command) => [nameOf(command), command]))(
  '%s --help has an example',
  ([name, command]) => {
    const [, examples = ''] = helpOf(command).split(/^Examples?\b.*:$/m);
    expect(examples).toContain(name);
    expect(wrongCallsIn(examples)).toEqual([]);
  },
);

test('a flag takes the same kind of value in every command', () => {
  const options = family(program).flatMap((command) => command.options);
  const kinds = [...groupBy(options, ({ long }) => long).values()].map((same) => [
    ...new Set(same.map(({ flags }) => flags.replace('<folder>', '<path>'))),
  ]);
  expect(kinds.filter((spellings) => spellings.length > 1)).toEqual([]);
});

test.for(globSync(['README.md', 'docs/*.md'], { cwd: packageRoot }))('%s shows only commands that exist', (page) => {
  const blocks = readFileSync(join(packageRoot, page), 'utf8').match(/^```sh\n.*?^```/gms) ?? [];
  expect(wrongCallsIn(blocks.join('\n'))).toEqual([]);
});
