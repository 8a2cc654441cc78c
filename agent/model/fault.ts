import { overflowCause } from './overflow.js';

export type FaultKind =
  | 'rate-limit'
  | 'no-credit'
  | 'unreachable'
  | 'dropped'
  | 'outage'
  /** The model worked and may have been paid, but its reply timed out, was filtered or lacks its calls. */
  | 'lost-reply'
  | 'overflow'
  /** Asking again would not help. */
  | 'refused';

/** Why one request gave no turn. Its message is in the provider's words, and holds no key. */
export class Fault extends Error {
  readonly kind: FaultKind;
  /** What the user can do about it. */
  readonly advice?: string;
  /** The seconds that the endpoint asked us to wait. */
  readonly retryAfter?: number;

  constructor(kind: FaultKind, words: string, { advice, retryAfter }: { advice?: string; retryAfter?: number } = {}) {
    super(words);
    this.kind = kind;
    this.advice = advice;
    this.retryAfter = retryAfter;
  }
}

/** An endpoint's error. `status` is 200 where it came as a success and names no other. */
export type Refusal = { status: number; words: string; retryAfter?: number };

/** What a refusal may be about. */
export type Sent = { hasKey: boolean; hasTools: boolean; replyTokens?: number };

const NO_TOOLS =
  /(not|n't) support (tool|function)|support tool use|enable-auto-tool-choice|requires --jinja|(unsupported|unknown|unrecognized) (request )?(param|field|argument)[\w ]*\W+tools\b|\b(tools?|function)\W*( use| calling| calls)? (is |are )?(not (supported|enabled|allowed)|unsupported)|\btools\b.{0,40}extra (inputs|fields)/i;
const UNPARSED_CALL = /tool_use_failed|(error parsing|failed to parse) tool call/i;
const WRONG_KEY =
  /(invalid|incorrect|missing|wrong|bad)[_ ](api[_ -]?)?key|api[_ ]key (is )?(not valid|invalid)|unauthori[sz]ed|authentication[_ ]?(error|fail)|no auth credentials/i;
const WRONG_MODEL =
  /model[_ ]not[_ ]found|\bmodel\b.{0,100}(not found|does not exist)|(unknown|invalid|no such|not a valid) model/i;
const RATE_LIMIT = /rate[_ -]?limit|too many requests/i;
/** OpenAI's 429 for one request that is over the account's tokens for a whole minute, which no wait mends. */
const OVER_ANY_ALLOWANCE = /request too large/i;

export const USE_TEXT_TOOLS =
  'For a model without native tool calling, put "tools: text" in its entry in the models file.';
const NO_KEY = 'No key was sent: set OPENAI_API_KEY, or for a named model give key_variable in the models file.';
const CHECK_URL = 'Check the base URL, which usually ends in /v1. To go on at another, give resume --base-url.';
const CHECK_MODEL = "Check the model's name. Another name needs a new run.";
const LOWER_CONTEXT = 'To keep requests smaller, set or lower context_tokens in the models file.';
const LOWER_REPLY = 'Lower reply_tokens in the models file, to at most half of the context.';

/** Servers choose their statuses loosely, so the words count too. */
export function faultOf({ status, words, retryAfter }: Refusal, sent: Sent): Fault {
  const fault = (kind: FaultKind, advice?: string): Fault =>
    new Fault(kind, `${status} ${words}`.trim(), { advice, retryAfter });

  if (/insufficient_quota/.test(words)) return fault('no-credit');
  if (status === 429 && OVER_ANY_ALLOWANCE.test(words)) return fault('refused', LOWER_CONTEXT);
  if (status === 429 || (status === 200 && RATE_LIMIT.test(words))) return fault('rate-limit');
  // As often the fault of the server's parser as of the model, so it is not scored.
  if (UNPARSED_CALL.test(words)) return fault('outage', sent.hasTools ? USE_TEXT_TOOLS : undefined);
  if (sent.hasTools && NO_TOOLS.test(words)) return fault('refused', USE_TEXT_TOOLS);

  const overflow = overflowCause(status, words, sent.replyTokens);
  if (overflow) return overflow === 'conversation' ? fault('overflow') : fault('refused', LOWER_REPLY);
  if (status === 413) return fault('refused', LOWER_CONTEXT);
  if (status === 401 || WRONG_KEY.test(words)) return fault('refused', sent.hasKey ? undefined : NO_KEY);
  if (WRONG_MODEL.test(words)) return fault('refused', CHECK_MODEL);
  if (status === 404) return fault('refused', CHECK_URL);
  return fault([200, 408, 409, 425].includes(status) || status >= 500 ? 'outage' : 'refused');
}
