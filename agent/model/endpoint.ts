import { InputError } from '../../system/errors.js';

/** A model behind an OpenAI-compatible API. It holds no key, so it can be stored. */
export type Endpoint = { model: string; baseUrl: string };

const OPENAI = 'https://api.openai.com/v1';

export function endpointFor(
  model: string,
  baseUrl: string | undefined = process.env.OPENAI_BASE_URL || undefined,
): Endpoint {
  if (baseUrl === undefined && !apiKey()) {
    throw new InputError(`Set OPENAI_API_KEY to use ${model} at OpenAI, or give another endpoint with --base-url.`);
  }
  const url = URL.canParse(baseUrl ?? OPENAI) ? new URL(baseUrl ?? OPENAI) : undefined;
  if (url?.username || url?.password) throw new InputError('Put the key in OPENAI_API_KEY, not in the base URL.');
  if (!url || !['http:', 'https:'].includes(url.protocol)) {
    throw new InputError(`The base URL must look like http://127.0.0.1:8080/v1, and is "${baseUrl}".`);
  }
  return { model, baseUrl: url.href.replace(/(\/chat\/completions)?\/*$/, '') };
}

export function apiKey(): string | undefined {
  return process.env.OPENAI_API_KEY?.trim() || undefined;
}
