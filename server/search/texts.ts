import type { ToolCall } from '../../agent/events.js';
import type { AttemptEvent } from '../../store/events.js';
import { reachable } from '../../system/collections.js';

export const KINDS = ['said', 'thought', 'call', 'result', 'prompt', 'output'] as const;

export type Kind = (typeof KINDS)[number];

type Type = AttemptEvent['type'];

type Readers = { [Of in Type]?: (event: Extract<AttemptEvent, { type: Of }>) => string[] };

/** The fields of a provider's reasoning that hold no words of the model's. */
const NOT_THOUGHT = /^(type|id|index|format|data)$|signature|encrypted/i;

/** Where the words of each kind stand in the log. */
const TEXTS: Record<Kind, Readers> = {
  said: { turn: ({ text }) => [text] },
  thought: { turn: ({ reasoning }) => valuesIn(reasoning, (key) => !NOT_THOUGHT.test(key)) },
  call: { turn: ({ calls }) => calls.flatMap(wordsOf), call: ({ call }) => wordsOf(call) },
  result: { 'tool-result': ({ output }) => [output] },
  prompt: {
    plan: ({ system }) => [system],
    step: ({ prompt }) => [prompt],
    reminder: ({ text }) => [text],
    compaction: ({ prompt }) => [prompt],
    questions: ({ system, code }) => [system, ...Object.values(code)],
  },
  output: { output: ({ text }) => [text] },
};

export function textsOf(event: AttemptEvent, kind: Kind): string[] {
  const read = TEXTS[kind][event.type] as ((event: AttemptEvent) => string[]) | undefined;
  return read?.(event) ?? [];
}

export function typesWith(kinds: readonly Kind[]): Type[] {
  return [...new Set(kinds.flatMap((kind) => Object.keys(TEXTS[kind]) as Type[]))];
}

function wordsOf(call: ToolCall): string[] {
  try {
    return [call.name, ...valuesIn(JSON.parse(call.arguments))];
  } catch {
    return [call.name, call.arguments];
  }
}

/** Each once, at any depth, and never a key. */
function valuesIn(json: unknown, isWanted: (key: string) => boolean = () => true): string[] {
  const partsOf = (value: unknown): unknown[] =>
    Object.entries(typeof value === 'object' ? (value ?? {}) : {}).flatMap(([key, part]) =>
      isWanted(key) ? [part] : [],
    );
  return [...reachable([json], partsOf)].filter((value) => ['string', 'number'].includes(typeof value)).map(String);
}
