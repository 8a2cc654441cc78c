import { z } from 'zod';
import { baseUrlProblem } from '../../agent/model/base-url.js';
import { MOST_QUESTIONS } from '../../agent/output-prediction/question.js';
import { SUBMISSIONS_RUN } from '../../store/submissions.js';
import { parseDuration } from '../../system/duration.js';
import { messageOf } from '../../system/errors.js';
import { readYamlFile, yamlBoolean, yamlCount, yamlList, yamlNumber } from '../../system/yaml-file.js';
import { parseRecipe, recipeName } from './recipes.js';

export type Batch = z.infer<typeof batchSchema>;
export type BatchAgent = z.infer<typeof agentSchema>;

/** Far above real use, and still quick to plan. */
const MOST_ATTEMPTS = 100_000;

export function readBatchFile(path: string): Promise<Batch> {
  return readYamlFile(path, batchSchema);
}

export function asksModel({ agent }: BatchAgent): boolean {
  return agent === 'loop' || agent === 'one-shot' || agent === 'predict-output';
}

const text = z.string().min(1, 'must not be empty');

const dollars = z.preprocess(
  (value) => (typeof value === 'string' ? value.replace(/^\$/, '') : value),
  yamlNumber(0.000001, 1e9),
);

const duration = z
  .string()
  .transform((value) => parseDuration(value) ?? 0)
  .refine((seconds) => seconds > 0, 'must be a time above 0, such as 90s, 45m or 2h');

const budget = z.strictObject({ turns: yamlCount, tokens: yamlCount, cost: dollars, time: duration }).partial();

const limits = z.preprocess((value) => value || {}, budget.extend({ step: budget.optional() }));

const AGENTS = ['loop', 'one-shot', 'predict-output', 'replay', 'none', 'c2rust', 'command'] as const;

/** The keys that only one agent takes. */
const OWN_KEYS = {
  recording: 'replay',
  command: 'command',
  share: 'command',
  share_writable: 'command',
  env: 'command',
  model: 'command',
};

const agentSchema = z
  .preprocess(
    (value) => (typeof value === 'string' ? { agent: value } : value),
    z.strictObject({
      agent: z.enum(AGENTS),
      limits: limits.optional(),
      recording: text.optional(),
      command: text.optional(),
      share: yamlList(text).optional(),
      share_writable: yamlList(text).optional(),
      env: yamlList(text).optional(),
      model: text.optional(),
    }),
  )
  .superRefine((entry, context) => {
    for (const [key, owner] of Object.entries(OWN_KEYS)) {
      if (key in entry && entry.agent !== owner) {
        context.addIssue({
          code: 'custom',
          path: [key],
          message: `goes with the agent ${owner}, not with ${entry.agent}`,
        });
      }
    }
    if (entry.agent === 'command' && !entry.command)
      context.addIssue('must be written as { agent: command, command: LINE }');
  });

const recipe = z
  .union([text, z.array(text)], 'must be a recipe, such as original or for-to-while+rename-random')
  .transform((spelling, context) => {
    try {
      return parseRecipe(spelling);
    } catch (error) {
      context.addIssue(`is no recipe: ${messageOf(error)}`);
      return z.NEVER;
    }
  });

function distinct<Item>(item: z.ZodType<Item>, keyOf: (item: Item) => string, advice = ''): z.ZodType<Item[]> {
  return yamlList(item).superRefine((items, context) => {
    const keys = items.map(keyOf);
    const index = keys.findIndex((key, at) => keys.indexOf(key) < at);
    if (index >= 0)
      context.addIssue({ code: 'custom', path: [index], message: `lists ${keys[index]} a second time${advice}` });
  });
}

const batchSchema = z
  .strictObject({
    name: z
      .string()
      .regex(/^\w[\w.-]{0,63}$/, 'must be 1 to 64 ASCII letters, digits and . - _')
      .refine((name) => name !== SUBMISSIONS_RUN, "is that of the run that holds the server's submissions"),
    corpora: distinct(text, String).refine((corpora) => corpora.length > 0, 'must list at least one'),
    variants: distinct(recipe, recipeName)
      .refine((recipes) => recipes.length > 0, 'must list at least one')
      .optional(),
    variant_seed: yamlNumber(0, Number.MAX_SAFE_INTEGER).refine(Number.isInteger, 'must be a whole number').optional(),
    agents: distinct(
      agentSchema,
      ({ agent, model }) => [agent, model].join(' ').trim(),
      '. A command can be told apart by its "model"',
    )
      .refine((agents) => agents.length > 0, 'must list at least one')
      .default([{ agent: 'loop' }]),
    models: distinct(text, String).default([]),
    models_file: text.optional(),
    base_url: z
      .string()
      .superRefine((url, context) => {
        const problem = baseUrlProblem(url);
        if (problem) context.addIssue(problem);
      })
      .optional(),
    judge: text.optional(),
    optimise: yamlBoolean.optional(),
    questions: yamlCount.refine((count) => count <= MOST_QUESTIONS, `must be at most ${MOST_QUESTIONS}`).optional(),
    repeats: yamlCount.default(1),
    inputs: yamlCount.optional(),
    limits: limits.default({}),
    max_run_cost: dollars.optional(),
    retries: yamlNumber(0, 100).refine(Number.isInteger, 'must be a whole number').optional(),
    concurrency: yamlCount.optional(),
    builds: yamlCount.optional(),
    verdicts: yamlCount.optional(),
  })
  .superRefine((batch, context) => {
    const { corpora, variants, agents, models, judge, optimise, questions, repeats, limits } = batch;
    const complain = (path: PropertyKey[], message: string): void =>
      context.addIssue({ code: 'custom', path, message });
    const asking = agents.filter(asksModel);
    if (asking[0] && models.length === 0) complain(['models'], `must list a model for the agent ${asking[0].agent}`);
    if (!asking[0] && models.length > 0)
      complain(['models'], 'would not be used, since none of the agents asks a model');
    const names = agents.map(({ agent }) => agent);
    if (optimise && !names.includes('loop'))
      complain(['optimise'], 'would not be used, since loop is not among the agents');
    if (questions && !names.includes('predict-output'))
      complain(['questions'], 'would not be used, since predict-output is not among the agents');
    if (batch.variant_seed !== undefined && !variants) complain(['variant_seed'], 'would not be used without variants');
    if (judge && names.every((name) => name === 'predict-output'))
      complain(['judge'], 'would not be used, since no agent translates');

    for (const [index, entry] of agents.entries()) {
      const unenforceable = Object.keys(entry.limits ?? limits).find((key) => key !== 'time');
      if (entry.agent !== 'command' || !unenforceable) continue;
      complain(
        ['agents', index],
        `cannot be held to a limit on ${unenforceable}. Give it limits of its own, with only a time`,
      );
    }

    const tasks = corpora.length * (variants?.length ?? 1);
    const attempts = tasks * repeats * (asking.length * models.length + agents.length - asking.length);
    if (attempts > MOST_ATTEMPTS)
      complain(['repeats'], `makes ${attempts} attempts, and a run may have ${MOST_ATTEMPTS}`);
  });
