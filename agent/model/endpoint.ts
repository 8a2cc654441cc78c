import { z } from 'zod';
import { InputError } from '../../system/errors.js';
import { isNearMiss, unknownName } from '../../system/nearest.js';
import { findSavedFile } from '../../system/saved-file.js';
import { defaultBaseUrl, parseBaseUrl } from './base-url.js';
import { type NamedModel, readModelsFile } from './models-file.js';

/** A model behind an OpenAI-compatible API. It holds no key, so it can be stored. */
export const endpointSchema = z.object({
  /** What results call it. */
  name: z.string(),
  model: z.string(),
  baseUrl: z.string(),
  /** Null for a named model that names none: OPENAI_API_KEY then goes only to the host that it is meant for. */
  keyVariable: z.string().nullish(),
  keyHeader: z.string().optional(),
  headers: z.record(z.string(), z.string()).optional(),
  temperature: z.number().optional(),
  topP: z.number().optional(),
  reasoningEffort: z.string().optional(),
  replyTokens: z.int().optional(),
  /** More fields for each request. */
  body: z.record(z.string(), z.unknown()).optional(),
  contextTokens: z.int().optional(),
  prices: z.object({ input: z.number(), output: z.number(), cached: z.number().optional() }).optional(),
  /** Of its training data, as YYYY-MM or YYYY-MM-DD. */
  cutoff: z.string().optional(),
  tools: z.enum(['native', 'text']).optional(),
  /** How many attempts of a run may use its base URL at once. */
  concurrency: z.int().optional(),
  /** In seconds: for one call, and for all the waits of one turn. */
  timeouts: z.object({ call: z.number(), outage: z.number(), rateLimit: z.number() }).partial().optional(),
});

export type Endpoint = z.infer<typeof endpointSchema>;

/** `baseUrl` overrides a named model's own, and `fallbackUrl` does not. */
export type EndpointOptions = { baseUrl?: string; fallbackUrl?: string; modelsFile?: string };

export const MODELS_FILE = 'models.yaml';

/** The model of this name in the models file, or else the one that the endpoint knows by it. */
export async function endpointFor(
  name: string,
  { baseUrl, fallbackUrl, modelsFile = defaultModelsFile() }: EndpointOptions,
): Promise<Endpoint> {
  const models = modelsFile === undefined ? new Map<string, NamedModel>() : await readModelsFile(modelsFile);
  const [named, names] = [models.get(name), [...models.keys()]];
  const url = baseUrl ?? named?.baseUrl ?? fallbackUrl;
  if (!named && url === undefined && isNearMiss(name, names)) {
    throw new InputError(
      `${modelsFile} has no model ${unknownName(name, names)} If you mean another, add it there or give --base-url.`,
    );
  }
  return {
    ...named,
    name,
    model: named?.model ?? name,
    baseUrl: url === undefined ? defaultBaseUrl() : parseBaseUrl(url),
  };
}

export async function isNamedModel(name: string, modelsFile = defaultModelsFile()): Promise<boolean> {
  return modelsFile !== undefined && (await readModelsFile(modelsFile)).has(name);
}

/** An attempt's model, with the settings that a file now gives it. It stays where it was unless the file says. */
export async function mendedEndpoint({ name, model, baseUrl }: Endpoint, modelsFile: string): Promise<Endpoint> {
  const models = await readModelsFile(modelsFile);
  const named = models.get(name);
  if (!named) throw new InputError(`${modelsFile} has no model ${unknownName(name, [...models.keys()])}`);
  if ((named.model ?? name) !== model) {
    throw new InputError(
      `In ${modelsFile}, ${name} is now ${named.model ?? name}, but the attempt began with ${model}.`,
    );
  }
  return { ...named, name, model, baseUrl: named.baseUrl === undefined ? baseUrl : parseBaseUrl(named.baseUrl) };
}

/** What can change a model's answers. The rest only says how to reach it, and what it costs. */
export function behaviourOf(endpoint: Endpoint): Partial<Endpoint> {
  const { model, temperature, topP, reasoningEffort, replyTokens, body, contextTokens, tools = 'native' } = endpoint;
  return { model, temperature, topP, reasoningEffort, replyTokens, body, contextTokens, tools };
}

function defaultModelsFile(): string | undefined {
  return process.env.TRANSLATE_EVAL_MODELS || findSavedFile('.', MODELS_FILE);
}
