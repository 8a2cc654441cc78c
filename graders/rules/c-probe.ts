import { type CFunction, reachedBy } from '../../corpora/analysis/link.js';
import { parseTree, type Span } from '../../corpora/analysis/syntax.js';
import { sum } from '../../system/collections.js';
import { bytesOf, numberOf } from '../mine/literals.js';
import type { SyntaxNode } from '../rust/parse.js';
import { linesByFile, type Original } from './original.js';

/** What some code computes. `marks` are its operators, and the constants that it works with. */
export type Work = { amount: number; marks: Set<string> };

/** What a C probe does by itself, with its helpers and macros, and what it leaves to the project. */
export type CProbe = {
  own: Work;
  project: Work;
  callsProject: boolean;
  /** Whether it does anything with what a function of the project returns. */
  usesResult: boolean;
  /** Whether it may branch on a value that it drew. */
  testsDraws: boolean;
  comparesForEquality: boolean;
};

const TOKEN = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[\w.]+|->|&&|\|\||\+\+|--|<<=?|>>=?|[-+*/%&|^<>=!]=?|\S/gs;

const known = new WeakMap<Original['corpus'], Map<string, CProbe>>();

export function cProbeOf(original: Original, probe: string): CProbe {
  const probes = known.get(original.corpus) ?? new Map<string, CProbe>();
  const found = probes.get(probe) ?? study(original, probe);
  known.set(original.corpus, probes.set(probe, found));
  return found;
}

function study({ corpus, analysis }: Original, probe: string): CProbe {
  const lines = linesByFile({ corpus });
  const textAt = ({ file, firstLine, lastLine }: Span & { file: string }): string =>
    (lines.get(file) ?? []).slice(firstLine - 1, lastLine).join('\n');
  const declarationsOf = (functions: CFunction[]): typeof analysis.declarations =>
    [...new Set(functions.flatMap(({ uses }) => uses))].flatMap((index) => analysis.declarations[index] ?? []);
  const workOf = (functions: CFunction[]): Work => {
    const declarations = declarationsOf(functions).filter(({ kind }) => kind !== 'prototype');
    const macros = declarations.filter(({ kind }) => kind === 'macro');
    return {
      amount: sum([...functions, ...macros].map((span) => workIn(textAt(span)).amount)),
      marks: new Set([...functions, ...declarations].flatMap((span) => [...workIn(textAt(span)).marks])),
    };
  };

  const reached = reachedBy(analysis, [probe]);
  const [own = [], project = []] = ['probe', 'project'].map((role) => reached.filter((each) => each.role === role));
  const hasMacros = declarationsOf(own).some(
    (each) => each.kind === 'macro' && /\b(if|switch)\b|\?/.test(textAt(each)),
  );
  return {
    own: workOf(own),
    project: workOf(project),
    callsProject: project.length > 0,
    usesResult: own.some((span) =>
      callsOf(project, parseTree(textAt(span))).some(
        ({ parent }) => !/^(expression_statement|cast_expression)$/.test(parent?.type ?? ''),
      ),
    ),
    comparesForEquality: own.some((span) => /[=!]=|\bswitch\b/.test(textAt(span))),
    testsDraws: own.length > 1 || hasMacros || own.some((span) => testsDraws(textAt(span), project)),
  };
}

function workIn(text: string): Work {
  const tokens = text.match(TOKEN) ?? [];
  // `*` and `&` are also a pointer's, and are spaced unevenly then.
  const pointers = text.match(/(?<![\w)\]])[*&](?=[\w(*])|(?<=\w) \*(?=\s*\))/g)?.length ?? 0;
  const operators = tokens.filter((token) => /^(for|while|[-+*/%&|^<>]|&&|\|\||<<|>>|[=!]=)=?$/.test(token));
  const marks = tokens.flatMap((token) => {
    if (/^["']/.test(token)) return [...Buffer.from(bytesOf(token), 'latin1')].map(String);
    if (/^\d/.test(token)) return String(numberOf(token, 'c'));
    const [, unsigned, bits] = /^(U?)INT(\d+)_M(?:AX|IN)$/.exec(token) ?? [];
    if (bits) return String(1n << BigInt(Number(bits) - (unsigned ? 0 : 1)));
    return /^(<<|>>|[-+*/%&|^])/.exec(token.replace(/^(->|&&|\|\|)$/, ''))?.[0] ?? [];
  });
  return { amount: Math.max(0, operators.length - pointers), marks: new Set(marks) };
}

function callsOf(functions: CFunction[], root: SyntaxNode): SyntaxNode[] {
  return root
    .descendantsOfType('call_expression')
    .filter((call) => functions.some(({ name }) => name === call.firstNamedChild?.text));
}

/** What the project returns for a drawn value is a result, and no longer that value. */
function testsDraws(text: string, project: CFunction[]): boolean {
  const root = parseTree(text);
  const results = callsOf(project, root);
  const drawn = new Set<string>();
  const isDrawn = (node: typeof root | null): boolean =>
    (node?.descendantsOfType('identifier') ?? [])
      .filter(({ startIndex }) => !results.some((call) => call.startIndex <= startIndex && startIndex < call.endIndex))
      .some(({ text: name }) => name.startsWith('te_draw_') || drawn.has(name));
  for (const { firstNamedChild, lastNamedChild } of root.descendantsOfType([
    'init_declarator',
    'assignment_expression',
  ])) {
    if (isDrawn(lastNamedChild)) drawn.add(firstNamedChild?.text.match(/\w+/)?.[0] ?? '');
  }
  const choices = ['if_statement', 'switch_statement', 'conditional_expression', 'while_statement', 'for_statement'];
  const comparisons = root
    .descendantsOfType(['binary_expression', 'unary_expression'])
    .filter(({ text }) => /[<>!]|==/.test(text));
  const conditions = root.descendantsOfType(choices).map((choice) => choice.childForFieldName('condition'));
  return root.hasError || [...conditions, ...comparisons].some(isDrawn);
}
