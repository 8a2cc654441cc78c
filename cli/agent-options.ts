import { resolve } from 'node:path';
import { Option } from 'commander';
import { endpointFor } from '../agent/model/endpoint.js';
import type { AgentSettings } from '../agent/settings.js';
import { InputError } from '../system/errors.js';
import { unknownName } from '../system/nearest.js';
import { flagsOf, limitOptions, limitsFrom } from './limit-options.js';

export type AgentFlags = { agent?: string; model?: string; baseUrl?: string; models?: string; recording?: string };

const OF_A_MODEL = /^--(model|models|base-url|max-.*)$/;

/** The flags that each agent takes. Any other would have no effect, and is refused. */
const TAKES = {
  loop: OF_A_MODEL,
  'one-shot': OF_A_MODEL,
  replay: /^--(recording|max-(step-)?(turns|time))$/,
  none: /^$/,
} satisfies Partial<Record<AgentSettings['agent'], RegExp>>;

const AGENTS = Object.keys(TAKES) as (keyof typeof TAKES)[];

export function agentOptions(): Option[] {
  return [
    new Option('--model <name>', 'a model of the models file, or any that the endpoint has'),
    new Option('--base-url <url>', 'an OpenAI-compatible endpoint other than OpenAI'),
    new Option('--models <file>', 'named models (default: models.yaml, if there is one)'),
    new Option('--agent <name>', `who translates: ${AGENTS.join(', ')} (default: loop)`),
    new Option('--recording <file>', "the turns to replay, in place of the corpus's replay.jsonl"),
    ...limitOptions(),
  ];
}

export async function agentSettings(flags: AgentFlags): Promise<AgentSettings> {
  const { agent: name = 'loop', model, baseUrl, models, recording } = flags;
  const agent = AGENTS.find((each) => each === name);
  if (!agent) throw new InputError(`There is no agent ${unknownName(name, AGENTS)}`);
  const limits = limitsFrom(flags);
  const given = Object.entries({ model, 'base-url': baseUrl, models, recording }).flatMap(([flag, value]) =>
    value === undefined ? [] : `--${flag}`,
  );
  const stray = [...given, ...flagsOf(limits)].find((flag) => !TAKES[agent].test(flag));
  if (stray)
    throw new InputError(
      `${stray} goes with --agent ${AGENTS.filter((each) => TAKES[each].test(stray)).join(' or ')}, not with ${agent}.`,
    );

  switch (agent) {
    case 'none':
      return { agent };
    case 'replay':
      return { agent, recording: recording && resolve(recording), limits };
    case 'loop':
    case 'one-shot':
      if (!model)
        throw new InputError('Say who translates: --model NAME, or --agent NAME for one that needs no model.');
      return { agent, endpoint: await endpointFor(model, { baseUrl, modelsFile: models }), limits };
  }
}
