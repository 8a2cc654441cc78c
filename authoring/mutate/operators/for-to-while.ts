import { type Body, continuesOf, mayShadow } from '../c/loops.js';
import { mentions, type Project } from '../c/project.js';
import { codeAndMacros, type Directive, outermost, type Placed, type Run, type Source } from '../c/source.js';
import { endOfStatement } from '../c/statements.js';
import { spell } from '../c/tokens.js';
import { type Edit, insertion, type Rewriting, type Site, STRINGIFIED, siteBySite } from './operator.js';

/** A `for` at the index `at` of a run. `close` is the index of its closing bracket. */
type Loop = { project: Project; source: Source; run: Run; at: number; close: number } & Record<
  'init' | 'condition' | 'step',
  Placed[]
>;

const LOOP_PRAGMA = /omp|acc|unroll|loop|ivdep|simd|vector/;

/**
 * `for (init; c; step) S` becomes `init; while (c) { S step; }`, with the step before each `continue` too. Where the
 * step cannot be put into the body, it becomes `init; if (c) do S while (step, c);`. The probes' loops are rewritten
 * too, since a project may have none.
 */
export function forToWhile(project: Project): Rewriting {
  return siteBySite(project, project.sources, (source) =>
    codeAndMacros(source).flatMap((run) =>
      // Backwards, so that of loops that end together, the inner one is closed first.
      run.tokens.flatMap(({ text }, at) => (text === 'for' ? [siteAt(project, source, run, at)] : [])).reverse(),
    ),
  );
}

function siteAt(project: Project, source: Source, run: Run, at: number): Site {
  const { tokens, partners } = run;
  const close = tokens[at + 1]?.text === '(' ? partners.get(at + 1) : undefined;
  const [one, two] = outermost(run, at + 2, close ?? 0).filter((index) => tokens[index]?.text === ';');
  if (close === undefined || one === undefined || two === undefined) return 'a macro holds its clauses';
  const [init, condition, step] = [tokens.slice(at + 2, one), tokens.slice(one + 1, two), tokens.slice(two + 1, close)];
  const loop: Loop = { project, source, run, at, close, init, condition, step };

  const header = tokens.slice(at, close + 1);
  if (header.some((token) => project.spelling.stringified.has(token))) return STRINGIFIED;
  if (directivesBetween(loop, at, close).length > 0) return 'an #if divides it';
  if (directivesBetween(loop, at - 1, at).some(isLoopPragma)) return 'a #pragma needs it';
  if (mentions(project.macros, header, /^__(LINE|COUNTER)__$/)) return 'it reads __LINE__';
  if (init.length + step.length === 0) return [newHeader(loop, `while (${conditionOf(loop)})`)];

  const last = endOfStatement(run, close + 1, project.macros);
  if (last === undefined || last === tokens.length) return 'a macro hides where it ends';
  const isBlock = tokens[close + 1]?.text === '{';
  const isDivided = [close + 1, last].some((index) => tokens[index]?.branch !== tokens[at]?.branch);
  if (isDivided || (!isBlock && directivesBetween(loop, close, last).length > 0)) return 'an #if divides it';

  const body = { first: close + 1, last };
  const continues = step.length > 0 ? continuesOf(run, body, project.macros) : [];
  const isOpaque = directivesBetween(loop, close, last).some(({ name }) => /^(include|define|undef)/.test(name));
  const fits = continues && !isOpaque && !mayShadow(tokens.slice(close + 1, last + 1), step, project.macros);
  return fits ? asWhile(loop, body, continues) : asDoWhile(loop, body);
}

function asWhile(loop: Loop, { first, last }: Body, continues: number[]): Edit[] {
  const { run, init, step, at } = loop;
  const [opening, closing] = [tokenAt(loop, first), tokenAt(loop, last)];
  const stepping = `${spell(step)};`;
  const [before, after] = needsBlock(loop) ? ['{ ', ' }'] : ['', ''];
  const start = init.length > 0 ? `${spell(init)};${before ? ' ' : breakBefore(loop, at)}` : '';
  const wraps = step.length > 0 && opening.text !== '{';

  const edits = [newHeader(loop, `${before}${start}while (${conditionOf(loop)})${wraps ? ' {' : ''}`)];
  for (const index of continues) {
    edits.push(
      { ...tokenAt(loop, index), text: `{ ${stepping} continue` },
      { ...tokenAt(loop, index + 1), text: '; }' },
    );
  }
  const isOneLine = opening.line === run.tokens[at]?.line && closing.line === opening.line;
  if (wraps) {
    const [inner, outer] = isOneLine ? [' ', ' '] : [breakBefore(loop, first), breakBefore(loop, at)];
    edits.push(insertion(closing.end, `${inner}${stepping}${outer}}`));
  } else if (step.length > 0) {
    const [inner, outer] = [breakBefore(loop, first + 1), isOneLine ? ' ' : breakBefore(loop, last)];
    edits.push(
      insertion(closing.start, `${inner.startsWith(outer) ? inner.slice(outer.length) : ''}${stepping}${outer}`),
    );
  }
  return [...edits, insertion(closing.end, after)];
}

/** `continue` goes to the end of a `do` by itself, and there the body's names are out of scope. */
function asDoWhile(loop: Loop, { last }: Body): Edit[] {
  const { init, condition, step } = loop;
  const start = init.length > 0 ? `${spell(init)}; ` : '';
  const entry = condition.length > 0 ? `if (${spell(condition)}) ` : '';
  const again = `${step.length > 0 ? `${spell(step)}, ` : ''}${conditionOf(loop)}`;
  return [newHeader(loop, `{ ${start}${entry}do`), insertion(tokenAt(loop, last).end, ` while (${again}); }`)];
}

/** Whether the loop must stay one statement, or has names that must not outlive it. */
function needsBlock(loop: Loop): boolean {
  const { project, run, at, init } = loop;
  if (init.length === 0) return false;
  const isInList = /^[;{}]$/.test(run.tokens[at - 1]?.text ?? '') && directivesBetween(loop, at - 1, at).length === 0;
  const isAssignment = init[1]?.text === '=' && project.macros.expansionOf(init.slice(0, 1)).length === 1;
  return !isInList || !isAssignment;
}

function newHeader(loop: Loop, text: string): Edit {
  const [{ start }, { end }] = [tokenAt(loop, loop.at), tokenAt(loop, loop.close)];
  const breaks = loop.project.keepsLines ? (loop.source.text.slice(start, end).match(/\r?\n/g) ?? []) : [];
  return { start, end, text: text + breaks.map((each) => (loop.run.macro ? ` \\${each}` : each)).join('') };
}

/** A line break with the indentation of this token's line, or a space where there can be none. */
function breakBefore(loop: Loop, index: number): string {
  const { text } = loop.source;
  const newline = text.lastIndexOf('\n', tokenAt(loop, index).start);
  if (loop.run.macro || loop.project.keepsLines || newline < 0) return ' ';
  return `${text[newline - 1] === '\r' ? '\r' : ''}${/^\n[ \t]*/.exec(text.slice(newline))?.[0]}`;
}

function conditionOf({ condition }: Loop): string {
  return spell(condition) || '1';
}

function tokenAt({ run }: Loop, index: number): Placed {
  return run.tokens[index] as Placed;
}

function directivesBetween({ source, run }: Loop, from: number, to: number): Directive[] {
  const [after, before] = [run.tokens[from]?.start ?? 0, run.tokens[to]?.start ?? 0];
  return run.macro ? [] : source.directives.filter(({ start }) => after < start && start < before);
}

function isLoopPragma({ name, tokens }: Directive): boolean {
  return name === 'pragma' && LOOP_PRAGMA.test(spell(tokens));
}
