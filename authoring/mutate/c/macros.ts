import { groupBy, reachable } from '../../../system/collections.js';
import { type Macro, outermost, type Placed, type Run, type Source } from './source.js';
import { namesAmong } from './tokens.js';

/** Where the preprocessor may take a token. It errs towards too many places. */
export type Macros = {
  /** The definitions of this name that are compiled, or all of them where the token itself is not. */
  definitionsOf: (token: Placed) => Macro[];
  isParameter: (token: Placed) => boolean;
  /** What the macro's callers pass, if this is a parameter. */
  argumentsOf: (token: Placed) => Placed[];
  /** The tokens, and all that they may become: the bodies of macros, and the arguments for parameters. */
  expansionOf: (tokens: Placed[]) => Placed[];
};

/** Follows arguments into the macros that they are passed to, also where the macro is itself an argument. */
export function traceMacros(sources: Source[]): Macros {
  const all = sources.flatMap(({ macros }) => macros);
  const named = groupBy(all, ({ macro }) => macro.name.text);
  /** For a parameter's token, what is passed for it. All uses of one parameter share the set. */
  const passed = new Map<Placed, Set<Placed>>();
  const slotsOf = new Map(all.map((each) => [each, each.macro.parameters?.map(() => new Set<Placed>()) ?? []]));
  for (const [{ tokens, macro }, slots] of slotsOf) {
    for (const token of tokens) {
      const slot = slots[macro.parameters?.indexOf(token.text) ?? -1];
      if (slot) passed.set(token, slot);
    }
  }

  const anyDefinitionsOf = (token: Placed): Macro[] => (passed.has(token) ? [] : (named.get(token.text) ?? []));
  const argumentsOf = (token: Placed): Placed[] => [...(passed.get(token) ?? [])];
  const aliasedBy = (token: Placed): Placed[] =>
    anyDefinitionsOf(token).flatMap(({ macro, tokens }) => (macro.parameters ? [] : tokens.slice(-1)));
  const calleesOf = (token: Placed): Macro[] =>
    [...reachable([token], (each) => [...argumentsOf(each), ...aliasedBy(each)])].flatMap(anyDefinitionsOf);

  const runs = sources.flatMap(({ code, macros, directives }) => [
    code,
    ...macros,
    ...directives.filter(({ name }) => name !== 'define'),
  ]);
  const calls = runs.flatMap((run) => callsIn(run, (token) => anyDefinitionsOf(token).length > 0));
  const calledByName = new Set(namesAmong(calls.flatMap(({ callee }) => callee ?? [])));
  const calledOtherwise = all.filter(({ macro }) => !calledByName.has(macro.name.text));
  for (let isGrowing = true; isGrowing; ) {
    isGrowing = false;
    for (const { callee, values } of calls) {
      for (const macro of callee ? calleesOf(callee) : calledOtherwise) {
        for (const [index, slot] of (slotsOf.get(macro) ?? []).entries()) {
          const known = slot.size;
          for (const token of passedFor(macro, index, values)) slot.add(token);
          isGrowing ||= slot.size > known;
        }
      }
    }
  }

  const definitionsOf = (token: Placed): Macro[] =>
    anyDefinitionsOf(token).filter(({ macro }) => macro.name.branch.isCompiled || !token.branch.isCompiled);
  const isParameter = (token: Placed): boolean => passed.has(token);
  // A macro's own arguments stand beside its name, so those of its other callers need not be followed.
  const bodiesOf = (token: Placed): Placed[] =>
    definitionsOf(token).flatMap(({ tokens }) => tokens.filter((each) => !isParameter(each)));
  return {
    definitionsOf,
    isParameter,
    argumentsOf,
    expansionOf: (tokens) => [...reachable(tokens, (token) => [...argumentsOf(token), ...bodiesOf(token)])],
  };
}

/** There is no `callee` where its name is pasted together, or comes out of another macro. */
type Call = { callee?: Placed; values: Placed[][] };

function callsIn(run: Run, isMacro: (token: Placed) => boolean): Call[] {
  const { tokens, partners } = run;
  return tokens.flatMap((token, at): Call[] => {
    const close = tokens[at + 1]?.text === '(' ? partners.get(at + 1) : undefined;
    if (close === undefined) return [];
    const maker = token.text === ')' ? tokens[(partners.get(at) ?? 0) - 1] : undefined;
    const isMade = tokens[at - 1]?.text === '##' || (maker !== undefined && isMacro(maker));
    if (!isMade && token.kind !== 'name') return [];
    const commas = outermost(run, at + 2, close).filter((index) => tokens[index]?.text === ',');
    const values = [at + 1, ...commas].map((before, index) => tokens.slice(before + 1, commas[index] ?? close));
    return [{ callee: isMade ? undefined : token, values }];
  });
}

function passedFor({ macro }: Macro, parameter: number, values: Placed[][]): Placed[] {
  const count = macro.parameters?.length ?? 0;
  // It stands for any number of arguments, so all from there on may land anywhere from there on.
  const spread = values.findIndex((value) => value.some(({ text }) => text === '__VA_ARGS__'));
  if (spread >= 0 && parameter >= spread) return values.slice(spread).flat();
  if (macro.isVariadic && parameter === count - 1) return values.slice(parameter).flat();
  return macro.isVariadic || spread >= 0 || values.length === count ? (values[parameter] ?? []) : [];
}
