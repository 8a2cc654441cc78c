import { z } from 'zod';
import { InputError } from '../../system/errors.js';

/** A model behind an OpenAI-compatible API. It holds no key, so it can be stored. */
export const endpointSchema = z.object({
  /** What results call it. */
  name: z.string(),
  model: z.string(),
  baseUrl: z.string(),
  prices: z.object({ input: z.number(), output: z.number(), cached: z.number().optional() }).optional(),
  contextTokens: z.int().optional(),
});

export type Endpoint = z.infer<typeof endpointSchema>;

const OPENAI = 'https://api.openai.com/v1';

export async function endpointFor(
  model: string,
  { baseUrl = process.env.OPENAI_BASE_URL || undefined }: { baseUrl?: string; modelsFile?: string },
): Promise<Endpoint> {
  if (baseUrl === undefined && !apiKey()) {
    throw new InputError(`Set OPENAI_API_KEY to use ${model} at OpenAI, or give another endpoint with --base-url.`);
  }
  return { name: model, model, baseUrl: parseBaseUrl(baseUrl ?? OPENAI) };
}

export function parseBaseUrl(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.username || url?.password) throw new InputError('Put the key in OPENAI_API_KEY, not in the base URL.');
  if (!url || !['http:', 'https:'].includes(url.protocol)) {
    throw new InputError(`The base URL must look like http://127.0.0.1:8080/v1, and is "${text}".`);
  }
  return url.href.replace(/(\/chat\/completions)?\/*$/, '');
}

export function apiKey(): string | undefined {
  return process.env.OPENAI_API_KEY?.trim() || undefined;
}
