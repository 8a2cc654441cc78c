import { type Macro, outermost, type Placed, type Run } from './source.js';

/** What may be a call of a macro. */
export type Call = {
  /** A name, names that are pasted together, or the call of another macro. */
  callee: Placed[];
  values: Placed[][];
  /** The first value that may stand for any number of arguments, or -1. */
  spread: number;
};

export function callsIn(run: Run, isMacro: (token: Placed) => boolean): Call[] {
  const { tokens, partners, macro } = run;
  const parameters = macro?.parameters?.map(({ text }) => text) ?? [];
  const isSpread = ({ text }: Placed): boolean => macro?.isVariadic === true && text === parameters.at(-1);
  return tokens.flatMap((token, at): Call[] => {
    let first = token.text === ')' ? (partners.get(at) ?? 0) - 1 : at;
    while (tokens[first - 1]?.text === '##') first -= 2;
    const [start, next] = [tokens[first], tokens[at + 1]];
    if (!next || start?.kind !== 'name' || (token.text === ')' && !isMacro(start))) return [];
    const callee = tokens.slice(first, at + 1);
    // As in `#define APPLY(f, arguments) f arguments`, where they bring their own brackets.
    if (parameters.includes(next.text)) return [{ callee, values: [[next]], spread: 0 }];

    const close = next.text === '(' ? partners.get(at + 1) : undefined;
    if (close === undefined) return [];
    const commas = outermost(run, at + 2, close).filter((index) => tokens[index]?.text === ',');
    const values = [at + 1, ...commas].map((before, index) => tokens.slice(before + 1, commas[index] ?? close));
    return [{ callee, values, spread: values.findIndex((value) => value.some(isSpread)) }];
  });
}

/** The tokens that the call may give this definition for its parameter of that number. */
export function passedFor({ macro }: Macro, parameter: number, { values, spread }: Call): Placed[] {
  const count = macro.parameters?.length ?? 0;
  if (spread >= 0 && parameter >= spread) return values.slice(spread).flat();
  if (macro.isVariadic && parameter === count - 1) return values.slice(parameter).flat();
  return macro.isVariadic || spread >= 0 || values.length === count ? (values[parameter] ?? []) : [];
}
