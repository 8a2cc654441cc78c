import { groupBy, reachable } from '../../../system/collections.js';
import { callsIn, passedFor } from './calls.js';
import { type Macro, type Placed, runsOf, type Source } from './source.js';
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
  /** The same, also by the definitions that are not compiled. */
  anyExpansionOf: (tokens: Placed[]) => Placed[];
};

/** Follows arguments into the macros that they are passed to, also where the macro is itself an argument. */
export function traceMacros(sources: Source[]): Macros {
  const all = sources.flatMap(({ macros }) => macros);
  const named = groupBy(all, ({ macro }) => macro.name.text);
  /** For a parameter's token, what is passed for it. All uses of one parameter share the set. */
  const passed = new Map<Placed, Set<Placed>>();
  const slotsOf = new Map(all.map((each) => [each, each.macro.parameters?.map(() => new Set<Placed>()) ?? []]));
  for (const [{ tokens, macro }, slots] of slotsOf) {
    const { parameters = [] } = macro;
    for (const token of [...parameters, ...tokens]) {
      const slot = slots[parameters.findIndex(({ text }) => text === token.text)];
      if (slot) passed.set(token, slot);
    }
  }

  const anyDefinitionsOf = (token: Placed): Macro[] => (passed.has(token) ? [] : (named.get(token.text) ?? []));
  const argumentsOf = (token: Placed): Placed[] => [...(passed.get(token) ?? [])];
  const calls = sources.flatMap(runsOf).flatMap((run) => callsIn(run, (token) => anyDefinitionsOf(token).length > 0));
  const called = new Set(calls.flatMap(({ callee }) => (callee.length === 1 ? callee : [])));
  /** A callee that is not plainly a name is any macro that comes out of it, or that starts as a piece of it does. */
  const calleesOf = (callee: Placed[]): Macro[] => {
    const isPlain = callee.length === 1;
    const found = [
      ...reachable(callee, (token) => [
        ...argumentsOf(token),
        ...anyDefinitionsOf(token).flatMap(({ macro, tokens }) => (isPlain && macro.parameters ? [] : tokens)),
      ]),
    ];
    const direct = found
      .filter((token) => (token === callee[0] ? isPlain : !called.has(token)))
      .flatMap(anyDefinitionsOf);
    if (!found.some(({ text }) => text === '##')) return direct;
    const starts = namesAmong(found.filter((token) => !passed.has(token) && !named.has(token.text)));
    return [...direct, ...all.filter(({ macro }) => starts.some((start) => macro.name.text.startsWith(start)))];
  };

  for (let isGrowing = true; isGrowing; ) {
    isGrowing = false;
    for (const call of calls) {
      for (const macro of calleesOf(call.callee)) {
        for (const [index, slot] of (slotsOf.get(macro) ?? []).entries()) {
          const known = slot.size;
          for (const token of passedFor(macro, index, call)) slot.add(token);
          isGrowing ||= slot.size > known;
        }
      }
    }
  }

  const definitionsOf = (token: Placed): Macro[] =>
    anyDefinitionsOf(token).filter(({ macro }) => macro.name.branch.isCompiled || !token.branch.isCompiled);
  const isParameter = (token: Placed): boolean => passed.has(token);
  // A macro's own arguments stand beside its name, so those of its other callers need not be followed.
  const expandingBy =
    (definitions: Macros['definitionsOf']): Macros['expansionOf'] =>
    (tokens) => [
      ...reachable(tokens, (token) => [
        ...argumentsOf(token),
        ...definitions(token).flatMap((body) => body.tokens.filter((each) => !isParameter(each))),
      ]),
    ];
  return {
    definitionsOf,
    isParameter,
    argumentsOf,
    expansionOf: expandingBy(definitionsOf),
    anyExpansionOf: expandingBy(anyDefinitionsOf),
  };
}
