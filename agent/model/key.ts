import { InputError } from '../../system/errors.js';
import { defaultBaseUrl, isAzure, isOpenAi } from './base-url.js';
import type { Endpoint } from './endpoint.js';

const DEFAULT_VARIABLE = 'OPENAI_API_KEY';

/** A shorter key, such as `lm-studio`, may well be a model's name too. */
const SHORTEST_REAL_KEY = 16;

/** The key to send, from the environment. It throws if one is needed and there is none. */
export function keyFor(endpoint: Endpoint): string | undefined {
  const { name, baseUrl, keyVariable } = endpoint;
  if (keyVariable === null && !isHomeOfDefaultKey(baseUrl)) return undefined;
  const variable = keyVariable ?? DEFAULT_VARIABLE;
  const key = process.env[variable]?.trim();
  if (!key) {
    if (keyVariable) throw new InputError(`Set ${variable}, which the models file names as the key of ${name}.`);
    if (!isOpenAi(baseUrl)) return undefined;
    throw new InputError(`Set ${variable} to use ${name} at OpenAI, or give another endpoint with --base-url.`);
  }
  if (/[^ -~]/.test(key)) throw new InputError(`${variable} holds a line break or another character that no key has.`);
  if (key.length >= SHORTEST_REAL_KEY && JSON.stringify(endpoint).includes(key)) {
    throw new InputError(`The value of ${variable} is also in the model's settings, which are stored. Take it out.`);
  }
  return key;
}

export function keyHeaders({ baseUrl, keyHeader }: Endpoint, key: string | undefined): Record<string, string> {
  if (!key) return {};
  const header = keyHeader?.toLowerCase() ?? (isAzure(baseUrl) ? 'api-key' : 'authorization');
  return { [header]: header === 'authorization' ? `Bearer ${key}` : key };
}

function isHomeOfDefaultKey(baseUrl: string): boolean {
  return isOpenAi(baseUrl) || new URL(baseUrl).origin === new URL(defaultBaseUrl()).origin;
}
