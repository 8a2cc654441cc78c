import { z } from 'zod';
import { InputError } from '../../system/errors.js';
import { knownSpelling } from '../../system/nearest.js';
import { readYamlFile } from '../../system/yaml-file.js';
import { orEmpty, yamlChoice, yamlCount, yamlDate, yamlMap, yamlNumber, yamlText } from '../../system/yaml-values.js';
import { baseUrlProblem } from './base-url.js';
import { looksLikeKey, namesKey, withoutKeyShapes } from './secrets.js';

export type NamedModel = z.infer<typeof namedModel>;

/** Reads and checks a `models.yaml`. No error repeats a key that was put there by mistake. */
export async function readModelsFile(path: string): Promise<Map<string, NamedModel>> {
  try {
    return new Map(Object.entries(await readYamlFile(path, modelsSchema, isBody)));
  } catch (error) {
    throw error instanceof InputError ? new InputError(withoutKeyShapes(error.message)) : error;
  }
}

const DAY = 24 * 60 * 60;

/** Fields of a request that the loop depends on. */
const OUR_FIELDS = ['model', 'messages', 'tools', 'stream'];

const baseUrl = z.string().superRefine((text, context) => {
  const problem = baseUrlProblem(text);
  if (problem) context.addIssue(problem);
});

const keyVariable = z
  .string()
  .refine(
    (name) => /^[A-Z_][A-Z\d_]*$/.test(name) && !/[^_]{20}/.test(name),
    'must be the name of an environment variable, such as OPENROUTER_API_KEY, and not the key itself',
  );

const headerName = z.string().regex(/^[\w-]+$/, 'must be the name of a header, such as api-key');

const bodyField = z.string().refine((name) => !OUR_FIELDS.includes(name), 'cannot be set here');

const price = yamlNumber(0, 10_000, 'rate');

const prices = yamlMap({
  input: price.describe('For what is sent.'),
  output: price.describe('For what is received.'),
  cached: price.optional().describe('For input that the endpoint had cached.'),
});

const timeouts = yamlMap({
  call: yamlNumber(0.01, DAY).optional().describe('How long one call may take.'),
  outage: yamlNumber(0, DAY).optional().describe('How long to keep trying an endpoint that fails.'),
  rate_limit: yamlNumber(0, DAY).optional().describe('How long to keep trying under a rate limit.'),
});

const headerValue = z
  .string()
  .regex(/^[ -~]*$/, 'must be one line of ASCII')
  .meta({ type: ['string', 'number', 'boolean'] });

const settings = z.object({
  model: yamlText.min(1, 'must not be empty').describe("What the endpoint calls it. The default is the entry's name."),
  base_url: baseUrl.describe('The URL of an OpenAI-compatible endpoint.'),
  key_variable: keyVariable.describe('The environment variable that holds the key.'),
  key_header: headerName
    .max(30, 'must be the name of a header, and not the key itself')
    .describe('The header that carries the key, in place of Authorization.'),
  headers: z.record(headerName, headerValue).describe('More headers for each request. None may hold a key.'),
  temperature: yamlNumber(0, 2, 'rate').describe('Sent with each request.'),
  top_p: yamlNumber(0, 1, 'rate').describe('Sent with each request.'),
  reasoning_effort: yamlChoice(['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max']).describe(
    'Sent with each request.',
  ),
  reply_tokens: yamlCount.describe('The most tokens of one reply.'),
  body: z.record(bodyField, z.json()).describe('More fields for each request, passed on as JSON.'),
  context_tokens: yamlCount
    .refine((tokens) => tokens >= 1024, 'must be at least 1024')
    .describe("The size of the model's context."),
  prices: prices.describe('Dollars for a million tokens.'),
  cutoff: yamlDate('month').describe('The end of its training data, as YYYY-MM or YYYY-MM-DD.'),
  tools: yamlChoice(['native', 'text']).describe(
    'Whether the endpoint calls tools itself, or calls are written as text.',
  ),
  concurrency: yamlCount.describe('How many attempts of a run may use its base URL at once.'),
  timeouts: timeouts.describe('In seconds.'),
});

const entry = yamlMap(settings.partial().shape).refine(
  ({ reply_tokens: reply, context_tokens: context }) => !reply || !context || reply < context,
  {
    path: ['reply_tokens'],
    error: 'must be less than context_tokens',
  },
);

const namedModel = z
  .preprocess((written, context) => {
    for (const path of pathsOfKeys(written)) {
      const message = 'looks like a key. Put that in an environment variable, and name the variable with key_variable';
      context.addIssue({ code: 'custom', path, message });
    }
    return written;
  }, orEmpty(entry))
  .transform(
    ({
      base_url,
      key_variable,
      key_header,
      top_p,
      reasoning_effort,
      reply_tokens,
      context_tokens,
      timeouts,
      ...rest
    }) => ({
      ...rest,
      baseUrl: base_url,
      keyVariable: key_variable ?? null,
      keyHeader: key_header,
      topP: top_p,
      reasoningEffort: reasoning_effort,
      replyTokens: reply_tokens,
      contextTokens: context_tokens,
      timeouts: timeouts && { call: timeouts.call, outage: timeouts.outage, rateLimit: timeouts.rate_limit },
    }),
  );

export const modelsSchema = orEmpty(z.record(z.string(), namedModel));

function isBody([, key = '', ...below]: string[]): boolean {
  return below.length === 0 && knownSpelling(key, ['body']) !== undefined;
}

function pathsOfKeys(value: unknown, path: string[] = []): string[][] {
  if (value instanceof Object) {
    return Object.entries(value).flatMap(([name, inner]) => pathsOfKeys(inner, [...path, name]));
  }
  const name = path.at(-1) ?? '';
  const isNamedAsOne = /headers$/i.test(path.at(-2)?.replace(/[-_ ]/g, '') ?? '')
    ? namesKey(name)
    : /^(api[-_]?)?(key|token|secret)$|^(authorization|password)$/i.test(name);
  return isNamedAsOne || looksLikeKey(String(value)) ? [path] : [];
}
