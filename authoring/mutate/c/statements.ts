import type { Macros } from './macros.js';
import { type Macro, outermost, type Run } from './source.js';
import { KEYWORDS } from './tokens.js';

const STARTS_A_STATEMENT = /^(if|else|for|while|do|switch|case)$/;

/**
 * The index of the last token of the statement that starts at `at`. That is one past the end of a macro that leaves the
 * semicolon to its caller, and there is none where a macro hides the end. It goes by brackets and by what macros hold,
 * since tree-sitter knows no macros, and takes `for (;;) TWO_STATEMENTS(x);` for a loop around both.
 */
export function endOfStatement(run: Run, at: number, macros: Macros, within: Macro[] = []): number | undefined {
  const { tokens, partners } = run;
  const textAt = (index: number): string | undefined => tokens[index]?.text;
  const from = (start: number | undefined): number | undefined =>
    start === undefined ? undefined : endOfStatement(run, start, macros, within);
  const afterBrackets = (open: number): number | undefined => {
    const close = textAt(open) === '(' ? partners.get(open) : undefined;
    return close && close + 1;
  };

  switch (textAt(at)) {
    case undefined:
      return undefined;
    case '{':
      return partners.get(at);
    case 'for':
    case 'while':
    case 'switch':
      return from(afterBrackets(at + 1));
    case 'if': {
      const end = from(afterBrackets(at + 1));
      return end !== undefined && textAt(end + 1) === 'else' ? from(end + 2) : end;
    }
    case 'do': {
      const end = from(at + 1);
      const last = end !== undefined && textAt(end + 1) === 'while' ? afterBrackets(end + 2) : undefined;
      return last !== undefined && (textAt(last) ?? ';') === ';' ? last : undefined;
    }
    default:
      return textAt(at + 1) === ':' ? from(at + 2) : endOfExpression(run, at, macros, within);
  }
}

/** Whether a macro is a `whole` statement, or a `part` that a semicolon must end. It may be neither. */
export function shapeOf(definition: Macro, macros: Macros, within: Macro[] = []): 'whole' | 'part' | undefined {
  const { length } = definition.tokens;
  if (length === 0 || within.includes(definition)) return 'part';
  const end = endOfStatement(definition, 0, macros, [...within, definition]);
  if (end === length) return 'part';
  return end === length - 1 ? 'whole' : undefined;
}

/** Whether this is as `FOREACH(item) {`, and so heads a statement though it is no keyword. */
export function isMacroHead({ tokens, partners }: Run, at: number): boolean {
  const token = tokens[at];
  if (token?.kind !== 'name' || KEYWORDS.has(token.text)) return false;
  const close = tokens[at + 1]?.text === '(' ? partners.get(at + 1) : undefined;
  const next = tokens[(close ?? at) + 1];
  return next?.text === '{' || (close !== undefined && next?.kind === 'name');
}

function endOfExpression(run: Run, start: number, macros: Macros, within: Macro[]): number | undefined {
  const { tokens, partners } = run;
  let hidesAnIf = false;
  for (const at of outermost(run, start)) {
    const token = tokens[at];
    if (!token || /^[)}]$/.test(token.text) || STARTS_A_STATEMENT.test(token.text)) return undefined;
    const unlessElse = (end: number): number | undefined =>
      hidesAnIf && tokens[end + 1]?.text === 'else' ? undefined : end;
    if (token.text === ';') return unlessElse(at);
    if (macros.argumentsOf(token).some(({ text }) => text === ';' || text === '{')) return undefined;

    const definitions = macros.definitionsOf(token);
    const shapes = definitions.map((each) => shapeOf(each, macros, within));
    hidesAnIf ||= definitions.some((each) => outermost(each).some((index) => each.tokens[index]?.text === 'if'));
    if (shapes.includes(undefined)) return undefined;
    if (shapes.includes('whole')) {
      const end = definitions.some(({ macro }) => macro.parameters) ? (partners.get(at + 1) ?? at) : at;
      return unlessElse(tokens[end + 1]?.text === ';' ? end + 1 : end);
    }
    if (at === start && isMacroHead(run, at)) return undefined;
  }
  return run.macro ? tokens.length : undefined;
}
