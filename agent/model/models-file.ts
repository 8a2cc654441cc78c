import { z } from 'zod';
import { InputError } from '../../system/errors.js';
import { readYamlFile, yamlCount, yamlNumber } from '../../system/yaml-file.js';
import { baseUrlProblem } from './base-url.js';
import { looksLikeKey, namesKey, withoutKeyShapes } from './secrets.js';

export type NamedModel = z.infer<typeof namedModel>;

/** Reads and checks a `models.yaml`. No error repeats a key that was put there by mistake. */
export async function readModelsFile(path: string): Promise<Map<string, NamedModel>> {
  try {
    return new Map(Object.entries(await readYamlFile(path, modelsFile, (at) => at.length === 2 && at[1] === 'body')));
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

const price = yamlNumber(0, 10_000);

const cutoff = z
  .string()
  .refine(
    (text) => [text, `${text}-01`].some((date) => z.iso.date().safeParse(date).success),
    'must be written as YYYY-MM or YYYY-MM-DD',
  );

const entry = z
  .strictObject({
    model: z.string().min(1, 'must not be empty'),
    base_url: baseUrl,
    key_variable: keyVariable,
    key_header: headerName.max(30, 'must be the name of a header, and not the key itself'),
    headers: z.record(headerName, z.string().regex(/^[ -~]*$/, 'must be one line of ASCII')),
    temperature: yamlNumber(0, 2),
    top_p: yamlNumber(0, 1),
    reasoning_effort: z.enum(['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max']),
    reply_tokens: yamlCount,
    body: z.record(bodyField, z.json()),
    context_tokens: yamlCount.refine((tokens) => tokens === 0 || tokens >= 1024, 'must be at least 1024'),
    prices: z.strictObject({ input: price, output: price, cached: price.optional() }),
    cutoff,
    tools: z.enum(['native', 'text']),
    concurrency: yamlCount,
    timeouts: z
      .strictObject({ call: yamlNumber(0.01, DAY), outage: yamlNumber(0, DAY), rate_limit: yamlNumber(0, DAY) })
      .partial(),
  })
  .partial()
  .refine(({ reply_tokens: reply, context_tokens: context }) => !reply || !context || reply < context, {
    path: ['reply_tokens'],
    error: 'must be less than context_tokens',
  });

const namedModel = z
  .preprocess((settings, context) => {
    for (const path of pathsOfKeys(settings)) {
      const message = 'looks like a key. Put that in an environment variable, and name the variable with key_variable';
      context.addIssue({ code: 'custom', path, message });
    }
    return settings || {};
  }, entry)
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

const modelsFile = z.preprocess((models) => models || {}, z.record(z.string(), namedModel));

function pathsOfKeys(value: unknown, path: string[] = []): string[][] {
  if (value instanceof Object) {
    return Object.entries(value).flatMap(([name, inner]) => pathsOfKeys(inner, [...path, name]));
  }
  const name = path.at(-1) ?? '';
  const isNamedAsOne = path.at(-2)?.endsWith('headers')
    ? namesKey(name)
    : /^(api[-_]?)?(key|token|secret)$|^(authorization|password)$/i.test(name);
  return isNamedAsOne || looksLikeKey(String(value)) ? [path] : [];
}
