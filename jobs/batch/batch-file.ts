import { z } from 'zod';
import { baseUrlProblem } from '../../agent/model/base-url.js';
import { MOST_QUESTIONS } from '../../agent/output-prediction/question.js';
import { SUBMISSIONS_RUN } from '../../store/runs.js';
import { parseDuration } from '../../system/duration.js';
import { messageOf } from '../../system/errors.js';
import { readYamlFile } from '../../system/yaml-file.js';
import {
  orEmpty,
  yamlBoolean,
  yamlChoice,
  yamlCount,
  yamlList,
  yamlMap,
  yamlNumber,
  yamlText,
  yamlWhole,
} from '../../system/yaml-values.js';
import { parseRecipe, recipeName } from './recipes.js';

export type Batch = z.infer<typeof batchSchema>;
export type BatchAgent = z.infer<typeof agentSchema>;

/** Far above real use, and still quick to plan. */
const MOST_ATTEMPTS = 100_000;

export function readBatchFile(path: string): Promise<Batch> {
  return readYamlFile(path, batchSchema);
}

function asksModel({ agent }: BatchAgent): boolean {
  return agent === 'loop' || agent === 'one-shot' || agent === 'predict-output';
}

const text = yamlText.min(1, 'must not be empty');

const dollars = z.preprocess(
  (value) => (typeof value === 'string' ? value.replace(/^\$/, '') : value),
  yamlNumber(0.000001, 1e9),
);

const duration = z
  .string()
  .transform((value) => parseDuration(value) ?? 0)
  .refine((seconds) => seconds > 0, 'must be a time above 0, such as 90s, 45m or 2h')
  .meta({ type: ['string', 'number'] });

const budget = {
  turns: yamlCount.optional().describe('Replies of the model.'),
  tokens: yamlCount.optional().describe('Tokens, sent and received.'),
  cost: dollars.optional().describe('Dollars, by the prices in the models file.'),
  time: duration.optional().describe('A time such as 90s, 45m or 2h.'),
};

const limits = orEmpty(yamlMap({ ...budget, step: yamlMap(budget).optional().describe('Limits for each step.') }));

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
    yamlMap({
      agent: yamlChoice(AGENTS).describe('Which agent it is.'),
      limits: limits.optional().describe("In place of the batch's limits."),
      recording: text.optional().describe("For replay: the recorded turns, in place of the corpus's replay.jsonl."),
      command: text.optional().describe('For command: the shell line that starts the agent.'),
      share: yamlList(text).optional().describe('For command: paths that it may read.'),
      share_writable: yamlList(text).optional().describe('For command: paths that it may write.'),
      env: yamlList(text).optional().describe('For command: the environment variables that it is given.'),
      model: text.optional().describe('For command: what reports call its model.'),
    }),
  )
  .meta({ or: [{ enum: AGENTS }] })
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
    const seen = new Set<string>();
    const index = keys.findIndex((key) => seen.size === seen.add(key).size);
    if (index >= 0)
      context.addIssue({ code: 'custom', path: [index], message: `lists ${keys[index]} a second time${advice}` });
  });
}

export const batchSchema = yamlMap({
  name: yamlText
    .regex(/^\w[\w.-]{0,63}$/, 'must be 1 to 64 ASCII letters, digits and . - _')
    .refine((name) => name !== SUBMISSIONS_RUN, "is that of the run that holds the server's submissions")
    .describe('Identifies the run.'),
  corpora: distinct(text, String)
    .refine((corpora) => corpora.length > 0, 'must list at least one')
    .describe("Catalog names, or corpus folders from this file's folder."),
  variants: distinct(recipe, recipeName)
    .refine((recipes) => recipes.length > 0, 'must list at least one')
    .optional()
    .describe('Recipes by which each corpus is rewritten, such as original or for-to-while+rename-random.'),
  variant_seed: yamlWhole(0, Number.MAX_SAFE_INTEGER)
    .optional()
    .describe('Fixes the variants, which are otherwise new for each run.'),
  agents: distinct(
    agentSchema,
    ({ agent, model }) => [agent, model].join(' ').trim(),
    '. A command can be told apart by its "model"',
  )
    .refine((agents) => agents.length > 0, 'must list at least one')
    .default([{ agent: 'loop' }])
    .describe('Each is a name, or a map with its settings. The default is loop.'),
  models: distinct(text, String).default([]).describe('Names in the models file, or any that the endpoint knows.'),
  models_file: text.optional().describe('The models file. The default is models.yaml beside this file.'),
  base_url: z
    .string()
    .superRefine((url, context) => {
      const problem = baseUrlProblem(url);
      if (problem) context.addIssue(problem);
    })
    .optional()
    .describe('The endpoint of each model that names none of its own.'),
  judge: text.optional().describe('A model that looks for hacks in each translation.'),
  optimise: yamlBoolean
    .optional()
    .describe('Ends loop with a step that makes a solved translation faster and more idiomatic.'),
  questions: yamlCount
    .refine((count) => count <= MOST_QUESTIONS, `must be at most ${MOST_QUESTIONS}`)
    .optional()
    .describe('How many each attempt of predict-output is asked.'),
  repeats: yamlCount.default(1).describe('Attempts of each agent and model on each corpus. The default is 1.'),
  inputs: yamlCount.optional().describe("The verdict's count for each probe, in place of the corpus's."),
  limits: limits.default({}).describe('Limits for each attempt.'),
  max_run_cost: dollars.optional().describe('The cost cap of the whole run, in dollars.'),
  retries: yamlWhole(0, 100).optional().describe('Tries after an infrastructure error.'),
  concurrency: yamlCount.optional().describe('Attempts that use one endpoint at once.'),
  builds: yamlCount.optional().describe('Builds at once.'),
  verdicts: yamlCount.optional().describe('Attempts at their verdict at once.'),
}).superRefine((batch, context) => {
  const { corpora, variants, agents, models, judge, optimise, questions, repeats, limits } = batch;
  const complain = (path: PropertyKey[], message: string): void => context.addIssue({ code: 'custom', path, message });
  const asking = agents.filter(asksModel);
  if (asking[0] && models.length === 0) complain(['models'], `must list a model for the agent ${asking[0].agent}`);
  if (!asking[0] && models.length > 0) complain(['models'], 'would not be used, since none of the agents asks a model');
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
