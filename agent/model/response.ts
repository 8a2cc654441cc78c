import { z } from 'zod';
import { Fault, faultOf, type Refusal, type Sent, USE_TEXT_TOOLS } from './fault.js';
import { isObject, jsonOrNothing } from './json.js';
import type { Answer } from './post.js';
import { isMadeUp, withoutKey } from './secrets.js';

const toolCall = z.looseObject({
  id: z.string().catch(''),
  function: z
    .object({
      name: z.string().catch(''),
      arguments: z
        .unknown()
        .optional()
        .transform((value) => (typeof value === 'string' ? value : JSON.stringify(value ?? {}))),
    })
    .catch({ name: '', arguments: '{}' }),
});

const parts = z
  .array(z.union([z.string(), z.object({ type: z.string().default('text'), text: z.string().catch('') })]))
  .transform((all) => all.map((part) => (typeof part === 'string' ? part : part.type === 'text' ? part.text : '')))
  .transform((texts) => texts.join(''));

const choice = z.object({
  finish_reason: z.string().toLowerCase().catch(''),
  message: z.looseObject({
    content: z.union([z.string(), parts]).nullish(),
    refusal: z.string().catch(''),
    tool_calls: z.array(toolCall).nullish(),
  }),
});

/** What servers leave out or spell differently is filled in here. */
const completion = z
  .object({
    choices: z.tuple([choice], z.unknown()).transform(([first]) => [first] as const),
    usage: z.looseObject({}).optional().catch(undefined),
    system_fingerprint: z.string().catch(''),
  })
  .describe('a chat completion');

export type Completion = z.infer<typeof completion>;

/** Ends that are the server's doing. */
const BROKEN_OFF = ['error', 'abort', 'network_error', 'insufficient_system_resource'];

const LONGEST_WORDS = 600;

/** The completion in an answer, with no key in it. Anything else is thrown as a `Fault`. */
export function completionIn(answer: Answer, key: string | undefined, sent: Sent): Completion {
  const found = bodyIn(answer, completion, key, sent);
  const loss = lossIn(found);
  if (loss) throw loss;
  return found;
}

/** As `completionIn`, for any kind of answer. The schema's description says what was expected. */
export function bodyIn<Body>(answer: Answer, schema: z.ZodType<Body>, key: string | undefined, sent: Sent): Body {
  const hide = (_: string, value: unknown): unknown => (typeof value === 'string' ? withoutKey(value, key) : value);
  const body = jsonOrNothing(answer.text, key && !isMadeUp(key) ? hide : undefined);
  const error = errorIn(body);
  const parsed = schema.safeParse(body);
  if (answer.status < 300 && !error && parsed.success) return parsed.data;
  const words = withoutKey(wordsOf(error ?? body ?? answer.text), key);
  throw faultOf(refusalOf(answer, error ?? body, words, schema.description), sent);
}

/** The fault, if the server did not pass on all that the model said. As a turn, that would count against the model. */
function lossIn({ choices: [{ message, finish_reason: reason }], usage }: Completion): Fault | undefined {
  if (BROKEN_OFF.includes(reason)) return new Fault('outage', `the reply ended with finish_reason "${reason}"`);
  if (reason.startsWith('content_filter'))
    return new Fault('lost-reply', "the provider's content filter took the reply");
  if (message.content || message.refusal || message.tool_calls?.length) return undefined;
  if (reason === 'tool_calls') {
    return new Fault('lost-reply', 'the reply ended in tool calls, but holds none', { advice: USE_TEXT_TOOLS });
  }
  if (reason || usage?.completion_tokens) return undefined;
  return new Fault('outage', 'the reply is empty, with no finish_reason and no tokens');
}

/** OpenRouter puts an error in the choice that it broke off, and Gemini wraps its errors in a list. */
function errorIn(body: unknown): unknown {
  if (Array.isArray(body)) return errorIn(body[0]);
  if (!isObject(body)) return undefined;
  const isEmpty = !body.error || (isObject(body.error) && !Object.values(body.error).some(Boolean));
  return isEmpty ? errorIn(body.choices) : body.error;
}

function refusalOf({ status, retryAfter }: Answer, error: unknown, words: string, expected?: string): Refusal {
  const named = isObject(error)
    ? [error.code, error.status].map(Number).find((code) => code >= 400 && code < 600)
    : undefined;
  const short = words
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .slice(0, LONGEST_WORDS)
    .toWellFormed();
  return status >= 300
    ? { status, words: short, retryAfter }
    : { status: named ?? 200, words: `(not ${expected}) ${short}`, retryAfter };
}

function wordsOf(error: unknown): string {
  if (typeof error === 'string') return error;
  if (!isObject(error) || typeof error.message !== 'string') return JSON.stringify(error);
  const label = [error.code, error.type].filter((each) => typeof each === 'string' && each !== '');
  // A router's own message may say no more than that the provider behind it failed.
  const upstream = isObject(error.metadata) && error.metadata.raw ? `: ${wordsOf(error.metadata.raw)}` : '';
  return `${error.message}${upstream}${label.length > 0 ? ` (${[...new Set(label)].join(', ')})` : ''}`;
}
