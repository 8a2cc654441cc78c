import { InputError } from '../../system/errors.js';
import { looksLikeKey, namesKey } from './secrets.js';

const OPENAI = 'https://api.openai.com/v1';

export function defaultBaseUrl(): string {
  return parseBaseUrl(process.env.OPENAI_BASE_URL || OPENAI);
}

/** The URL up to `/chat/completions`, with its query. */
export function parseBaseUrl(text: string): string {
  const problem = baseUrlProblem(text);
  if (problem) throw new InputError(`The base URL ${problem}.`);
  const url = new URL(text);
  return url.origin + url.pathname.replace(/(\/chat\/completions|\/embeddings)?\/*$/, '') + url.search;
}

export function baseUrlProblem(text: string): string | undefined {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.username || url?.password || looksLikeKey(text) || [...(url?.searchParams.keys() ?? [])].some(namesKey)) {
    return 'must not hold a key. Put that in OPENAI_API_KEY, or in the variable that key_variable names';
  }
  if (url && ['http:', 'https:'].includes(url.protocol)) return undefined;
  const mayHoldKey = /[@?]|\w{24}/.test(text);
  return `must look like http://127.0.0.1:8080/v1${mayHoldKey ? '' : `, and is "${text}"`}`;
}

export function urlOf(baseUrl: string, path: string): string {
  return baseUrl.replace(/(?=\?|$)/, path);
}

export function isOpenAi(baseUrl: string): boolean {
  return new URL(baseUrl).hostname.endsWith('.openai.com');
}

export function isAzure(baseUrl: string): boolean {
  const { hostname, searchParams } = new URL(baseUrl);
  return hostname.endsWith('.azure.com') || searchParams.has('api-version');
}
