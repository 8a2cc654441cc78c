import type { ToolCall, Turn } from '../../../agent/events.js';
import { isObject, jsonOrNothing } from '../../../agent/model/json.js';
import type { AgentSettings } from '../../../agent/settings.js';
import { paragraphs } from '../../../system/text.js';
import type { Call, Step } from './trajectory.js';

/** No tool takes anything nested, and readers of JSON give up at some depth. */
const DEEPEST_ARGUMENTS = 32;

type Said = Pick<Step, 'message' | 'reasoning_content' | 'metrics' | 'llm_call_count' | 'extra'>;

/** All of a turn but its calls. */
export function saidIn({ text, reasoning, tokens, cost, seconds, isCutOff }: Turn, settings: AgentSettings): Said {
  const metrics = {
    prompt_tokens: tokens?.input,
    completion_tokens: tokens?.output,
    cached_tokens: tokens?.cached,
    cost_usd: cost ?? undefined,
  };
  return {
    message: text,
    reasoning_content: reasoningText(reasoning ?? {}),
    metrics: tokens || cost !== null ? metrics : undefined,
    // How often an MCP client asked its model cannot be seen.
    llm_call_count: 'endpoint' in settings ? 1 : settings.agent === 'replay' ? 0 : undefined,
    extra: { seconds: seconds || undefined, cut_off: isCutOff },
  };
}

/** The format wants an object, so anything else is kept beside an empty one. */
export function callOf({ name, arguments: written }: ToolCall, id: string): Call {
  const parsed = jsonOrNothing(written.trim() || '{}');
  const call = { tool_call_id: id, function_name: name };
  if (isObject(parsed) && isShallow(parsed, DEEPEST_ARGUMENTS)) return { ...call, arguments: parsed };
  return { ...call, arguments: {}, extra: { malformed_arguments: written } };
}

/** A provider may give the same words in several fields. Signatures and encrypted reasoning are left out. */
function reasoningText(fields: NonNullable<Turn['reasoning']>): string | undefined {
  const textOf = (part: unknown): string => {
    if (Array.isArray(part)) return paragraphs(...part.map(textOf));
    const text = isObject(part) ? (part.text ?? part.thinking ?? part.summary) : part;
    return typeof text === 'string' ? text : '';
  };
  return Object.values(fields).map(textOf).find(Boolean);
}

function isShallow(value: unknown, depth: number): boolean {
  return !(value instanceof Object) || (depth > 0 && Object.values(value).every((each) => isShallow(each, depth - 1)));
}
