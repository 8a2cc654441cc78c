import { indent } from '../../../system/text.js';
import { effectOf } from '../api/effects.js';
import type { ProjectFunction } from '../api/functions.js';
import { block } from '../plain/block.js';
import type { Option } from './options.js';

/** How freely a program is invoked. `operands` and `numbers` are ranges. */
export type Freedom = {
  hasOptions: boolean;
  operands: [number, number];
  numbers: [number, number];
  hasText: boolean;
  longest: number;
};

const READS_STDIN = /^(stdin|getchar(_unlocked)?|gets|read|fdopen|(__isoc\d+_)?scanf)$/;
const OPENS_FILES = /^(f?open(at)?|freopen)(64)?$/;

/** A program probe that gives the program whatever it seems to read: arguments, standard input and a file. */
export function invocationCode(name: string, main: ProjectFunction, known: Option[], freedom: Freedom): string {
  const { operands, numbers, longest } = freedom;
  const uses = (pattern: RegExp): boolean => main.libc.some((each) => pattern.test(each));
  const hasArguments = main.parameters.length >= 2;
  const options = hasArguments && freedom.hasOptions ? known : [];
  const hasOperands = hasArguments && operands[1] > 0;
  const hasFile = hasOperands && uses(OPENS_FILES);
  // Any text may be a path.
  const hasText = freedom.hasText && !effectOf(main, ['changes files']);

  const words = [
    ...(hasText ? ['te_draw_text(p, "text", 200)'] : []),
    ...(hasFile ? ['"input"', '"input"', '"output"'] : []),
  ];
  const table = options.map(({ word, takesValue }) => `  {"${word}", ${Number(takesValue)}},\n`).join('');
  const body = [
    ...(options.length > 0
      ? block('for (int64_t left = te_draw_int(p, "options", 0, 3); left > 0; left--)', [
          `int64_t option = te_draw_int(p, "option", 0, ${options.length - 1});`,
          'te_arg(p, OPTIONS[option].word);',
          'if (OPTIONS[option].takes_value) add_word(p);',
        ])
      : []),
    ...(hasOperands
      ? block(`for (int64_t left = te_draw_int(p, "operands", ${operands.join(', ')}); left > 0; left--)`, [
          'add_word(p);',
        ])
      : []),
    ...(uses(READS_STDIN)
      ? [`te_bytes in = te_draw_bytes(p, "stdin", ${longest});`, 'te_stdin(p, in.data, in.len);']
      : []),
    ...(hasFile
      ? [`te_bytes file = te_draw_bytes(p, "file", ${longest});`, 'te_file(p, "input", file.data, file.len);']
      : []),
  ];
  return [
    '#include <stdio.h>\n\n#include "te_probe.h"\n',
    ...(options.length > 0
      ? [`static const struct { const char *word; int takes_value; } OPTIONS[] = {\n${table}};\n`]
      : []),
    ...(options.length > 0 || hasOperands ? [addWord(numbers, words)] : []),
    `void probe_${name}(te_probe *p) {\n${indent(body.join('\n') || '/* The program reads nothing. */')}\n}\n`,
  ].join('\n');
}

/** A C function that adds one argument: a number, or one of these expressions. */
function addWord(numbers: Freedom['numbers'], words: string[]): string {
  const body = [
    'char number[24];',
    `switch (te_draw_int(p, "kind", 0, ${words.length})) {`,
    ...words.map((word, index) => `  case ${index}: te_arg(p, ${word}); break;`),
    '  default:',
    `    sprintf(number, "%ld", (long)te_draw_int(p, "number", ${numbers.join(', ')}));`,
    '    te_arg(p, number);',
    '}',
  ];
  return `static void add_word(te_probe *p) {\n${indent(body.join('\n'))}\n}\n`;
}
