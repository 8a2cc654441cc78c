import { declaredAmong } from './declarations.js';
import type { Macros } from './macros.js';
import type { Placed, Run } from './source.js';
import { endOfStatement, isMacroHead, shapeOf } from './statements.js';
import { namesAmong } from './tokens.js';

/** The indices of the first and the last token of a loop's body. */
export type Body = { first: number; last: number };

const LOOP = /^(for|while|do)$/;
const PRECEDES_AN_EXPRESSION = /^(return|else|do|sizeof|case|goto)$/;

/** The indices of the loop's own `continue;` statements, or nothing if a macro may hide one or claim one. */
export function continuesOf(run: Run, { first, last }: Body, macros: Macros): number[] | undefined {
  const { tokens, partners } = run;
  const found: number[] = [];
  let [mayHideALoop, bracketsEnd] = [false, -1];
  for (let at = first; at <= last; at++) {
    const token = tokens[at] as Placed;
    if (token.text === '(') bracketsEnd = Math.max(bracketsEnd, partners.get(at) ?? last);
    if (LOOP.test(token.text)) {
      const end = endOfStatement(run, at, macros);
      mayHideALoop ||= end === undefined;
      at = end ?? at;
    } else if (token.text === 'continue') {
      // In brackets it is an argument of a macro, which may put it anywhere.
      if (at < bracketsEnd || tokens[at + 1]?.text !== ';') return undefined;
      found.push(at);
    } else if (token.kind === 'name') {
      const expansion = macros.anyExpansionOf([token]);
      if (expansion.some(({ text }) => text === 'continue')) return undefined;
      const opensALoop =
        expansion.some(({ text }) => LOOP.test(text)) &&
        macros.definitionsOf(token).some((each) => !shapeOf(each, macros));
      mayHideALoop ||= opensALoop || isMacroHead(run, at);
    }
  }
  return mayHideALoop && found.length > 0 ? undefined : found;
}

/**
 * Whether the step might mean something else inside the body: the body declares one of its names anew, or has a
 * `cleanup` that must run first, or would end the life of a compound literal that the step makes.
 */
export function mayShadow(body: Placed[], step: Placed[], macros: Macros): boolean {
  const needed = new Set(namesAmong(macros.anyExpansionOf(step)));
  const expansion = macros.anyExpansionOf(body);
  const definitions = new Set(expansion.flatMap(macros.definitionsOf));
  const declared = [body, ...[...definitions].map(({ tokens }) => tokens)].flatMap((tokens) => [
    ...declaredAmong(tokens).declared,
    // For a declaration that the grammar trips over.
    ...tokens.filter(
      (_, at) => tokens[at - 1]?.kind === 'name' && !PRECEDES_AN_EXPRESSION.test(tokens[at - 1]?.text ?? ''),
    ),
  ]);
  return (
    step.some(({ text }) => text === '{') ||
    macros.anyExpansionOf(declared).some(({ text }) => needed.has(text)) ||
    expansion.some(({ text }) => /^(__)?cleanup(__)?$/.test(text))
  );
}
