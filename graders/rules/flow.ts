import {
  argumentsOf,
  BINDINGS,
  bindingOf,
  calleeOf,
  functionAround,
  namesIn,
  operandsOf,
  parametersOf,
  parentOf,
  partsOf,
} from '../rust/expressions.js';
import { nameOf, remembering, type SyntaxNode } from '../rust/parse.js';
import type { RustProbe } from './rust-probe.js';

/** Where a value in a probe may come from, as bits. One with none is a constant, or is not understood. */
const DRAWN = 1;
export const RESULT = 2;
/** Beside DRAWN, for what is in drawn bytes or text. Their length is not. */
export const CONTENT = 4;

export type Flow = {
  originOf: (node: SyntaxNode | null | undefined) => number;
  /** Whether the value of this expression may be emitted, without passing through the library. */
  isEmitted: (node: SyntaxNode) => boolean;
  isLibraryCall: (call: SyntaxNode) => boolean;
  /** Whether this code calls the library, by itself or by a helper. */
  callsLibrary: (node: SyntaxNode) => boolean;
  /** Whether this call emits, by itself or by a helper. */
  emits: (call: SyntaxNode) => boolean;
};

const OF_STD = /^(Some|Ok|Err|drop|(std|core|[iuf]\d+|[iu]size|str|char|bool|Vec|String|Box|Option|From|Into)::.*)$/;

/** The library's types often have these too, but on a drawn value they are the standard library's. */
const STD_METHODS = /^(len|is_empty|iter|into_iter|get|first|last|push|clone|into|eq|cmp|next|contains|as_\w+|to_\w+)$/;

/**
 * Follows values through a probe and its helpers by the names of their variables, in no order. Whatever cannot be
 * told from the library counts as the library.
 */
export function flowOf({ own, library }: RustProbe): Flow {
  const functions = own.flatMap(({ node }) => node.descendantsOfType('function_item'));
  const helpers = new Map(functions.map((node) => [nameOf(node), node]));
  const libraryNames = new Set(library.map(({ name }) => name));
  const origins = new Map<string, number>();
  const emitted = new Set<string>();

  const variable = remembering((name) => `${functionAround(name)?.id} ${name.text}`);
  const returned = (helper: SyntaxNode): string => `${helper.id}`;
  const helperOf = remembering((call): SyntaxNode | undefined => {
    const { name, qualifier, receiver } = calleeOf(call);
    const helper = helpers.get(name);
    if (!helper || helper.childForFieldName('parameters')?.text.includes('self') !== Boolean(receiver))
      return undefined;
    const isOwnPath = !qualifier || /^(self|super|Self)$|\bprobes\b/.test(qualifier);
    return (receiver || !isOwnPath) && libraryNames.has(name) ? undefined : helper;
  });
  const isLibraryCall = (call: SyntaxNode): boolean => {
    const { name, qualifier, receiver } = calleeOf(call);
    if (helperOf(call)) return false;
    if (receiver) return libraryNames.has(name) && !(STD_METHODS.test(name) && isOnlyDrawn(originOf(receiver)));
    return !OF_STD.test(qualifier ? `${qualifier}::${name}` : name);
  };
  const isProbeCall = (call: SyntaxNode, kind: string): boolean =>
    new RegExp(`^${kind}_(int|float|bytes|text)$`).test(calleeOf(call).name) && !helperOf(call);

  function originOf(node: SyntaxNode | null | undefined): number {
    if (!node) return 0;
    if (node.type === 'identifier' || node.type === 'self') return origins.get(variable(node)) ?? 0;
    if (node.type === 'scoped_identifier') return /^([iuf]\d+|[iu]size)::/.test(node.text) ? 0 : RESULT;
    if (
      node.type === 'struct_expression' ||
      (node.type === 'macro_invocation' && !/^(vec|matches|format)!/.test(node.text))
    )
      return RESULT;
    if (node.type !== 'call_expression') return partsOf(node).reduce((all, part) => all | originOf(part), 0);
    if (isProbeCall(node, 'draw')) return /bytes|text/.test(calleeOf(node).name) ? DRAWN | CONTENT : DRAWN;
    const helper = helperOf(node);
    if (helper) return origins.get(returned(helper)) ?? 0;
    if (isLibraryCall(node)) return RESULT;
    const origin = operandsOf(node).reduce((all, part) => all | originOf(part), 0);
    return /^(len|count|r?position)$/.test(calleeOf(node).name) ? origin & ~CONTENT : origin;
  }

  function isEmitted(node: SyntaxNode): boolean {
    const parent = parentOf(node);
    if (!parent) return false;
    if (parent.type === 'function_item') return emitted.has(returned(parent));
    if (parent.type === 'return_expression') return emitted.has(`${functionAround(parent)?.id}`);
    const binding = bindingOf(parent);
    if (binding?.value?.id === node.id) return binding.names.some((name) => emitted.has(variable(name)));
    if (parent.type !== 'arguments') {
      const isCallee = parent.type === 'call_expression' && (isLibraryCall(parent) || helperOf(parent));
      return (
        !isCallee &&
        (parent.type === 'call_expression' || partsOf(parent).some(({ id }) => id === node.id)) &&
        isEmitted(parent)
      );
    }
    const call = parentOf(parent) ?? parent;
    if (isProbeCall(call, 'emit')) return parent.lastNamedChild?.id === node.id;
    if (calleeOf(call).name === 'with_capacity') return false;
    const helper = helperOf(call);
    if (!helper) return !isProbeCall(call, 'draw') && !isLibraryCall(call) && isEmitted(call);
    const parameter = parametersOf(helper)[parent.namedChildren.findIndex(({ id }) => id === node.id)];
    return namesIn(parameter).some((name) => emitted.has(variable(name)));
  }

  const bodies = own.map(({ node }) => node);
  const all = (types: string[]): SyntaxNode[] => bodies.flatMap((body) => body.descendantsOfType(types));
  const [bindings, calls, mentions] = [
    all(BINDINGS).flatMap((node) => bindingOf(node) ?? []),
    all(['call_expression']),
    all(['identifier']),
  ];
  const add = (key: string, origin: number): unknown => origins.set(key, (origins.get(key) ?? 0) | origin);
  const state = (): string => `${[...origins.values()].join('')} ${emitted.size}`;
  for (let before = ''; before !== state(); ) {
    before = state();
    for (const { names, value } of bindings) for (const name of names) add(variable(name), originOf(value));
    for (const helper of functions) {
      const results = [helper.childForFieldName('body'), ...helper.descendantsOfType('return_expression')];
      for (const result of results) add(returned(helper), originOf(result));
    }
    for (const call of calls) {
      const [helper, args] = [helperOf(call), argumentsOf(call)];
      const closures = args.filter(({ type }) => type === 'closure_expression');
      if (helper) {
        for (const [index, parameter] of parametersOf(helper).entries())
          for (const name of namesIn(parameter)) add(variable(name), originOf(args[index]));
        if (isEmitted(call)) emitted.add(returned(helper));
      }
      // What is lent to a call may come back changed, and a closure is given what the call has.
      const { receiver } = calleeOf(call);
      const given = helper || isLibraryCall(call) ? RESULT : originOf(receiver);
      const lent = args.filter(({ text }) => /^&\s*mut\b/.test(text)).flatMap((arg) => namesIn(arg).slice(0, 1));
      for (const name of [...lent, ...closures.flatMap((each) => namesIn(each.firstNamedChild))])
        add(variable(name), given);
      if (receiver?.type === 'identifier' && !/^(draw|emit)_/.test(calleeOf(call).name))
        add(
          variable(receiver),
          isLibraryCall(call) ? RESULT : /^(push|extend|insert)/.test(calleeOf(call).name) ? originOf(call) : 0,
        );
    }
    for (const name of mentions) if (!emitted.has(variable(name)) && isEmitted(name)) emitted.add(variable(name));
  }

  const callsIn = (node: SyntaxNode, seen = new Set<number>()): SyntaxNode[] =>
    node.descendantsOfType('call_expression').flatMap((call) => {
      const helper = helperOf(call);
      return helper && !seen.has(helper.id) ? callsIn(helper, seen.add(helper.id)) : [call];
    });
  return {
    originOf,
    isEmitted: (node) => (node.type === 'identifier' ? emitted.has(variable(node)) : isEmitted(node)),
    isLibraryCall,
    callsLibrary: (node) => callsIn(node).some(isLibraryCall),
    emits: (call) => {
      const helper = helperOf(call);
      return (helper ? callsIn(helper) : [call]).some((each) => isProbeCall(each, 'emit'));
    },
  };
}

export function isOnlyDrawn(origin: number): boolean {
  return (origin & (DRAWN | RESULT)) === DRAWN;
}
