import { resolve } from 'node:path';
import { InvalidArgumentError, Option } from 'commander';
import { type Endpoint, endpointFor } from '../agent/model/endpoint.js';
import { DEFAULT_QUESTIONS, MOST_QUESTIONS } from '../agent/output-prediction/question.js';
import type { AgentSettings, McpSettings } from '../agent/settings.js';
import { InputError } from '../system/errors.js';
import { unknownName } from '../system/nearest.js';
import { flagsOf, limitOptions, limitsFrom } from './limit-options.js';
import { baseUrlOption, modelsOption, repeatable, wholeNumber } from './options.js';

export type AgentFlags = {
  agent?: string;
  model?: string;
  baseUrl?: string;
  models?: string;
  judge?: string;
  optimise?: boolean;
  questions?: number;
  recording?: string;
  command?: string;
  share?: string[];
  shareWritable?: string[];
  env?: string[];
};

/** These say where a judge is too, so with one they go with any agent. */
const OF_A_JUDGE = ['--judge', '--models', '--base-url'];

/** The flags that each agent takes. Any other would have no effect, and is refused. */
const TAKES = {
  loop: /^--(model|models|base-url|optimise|max-.*)$/,
  'one-shot': /^--(model|models|base-url|max-.*)$/,
  'predict-output': /^--(model|models|base-url|questions|max-(?!step-).*)$/,
  replay: /^--(recording|max-(step-)?(turns|time))$/,
  none: /^$/,
  c2rust: /^$/,
  command: /^--(command|share|share-writable|env|model|max-time)$/,
  mcp: /^--(model|max-(turns|time))$/,
} satisfies Partial<Record<AgentSettings['agent'], RegExp>>;

type AgentName = keyof typeof TAKES;

/** Those of `run`. An MCP client has a command of its own. */
const AGENTS = (Object.keys(TAKES) as AgentName[]).filter((name) => name !== 'mcp');

export function agentOptions(): Option[] {
  return [
    new Option(
      '--model <name>',
      'a model of the models file, or any that the endpoint has; for a command, a label',
    ).argParser(onlyModel),
    baseUrlOption(),
    modelsOption(),
    new Option('--agent <name>', `who translates, or predicts outputs: ${AGENTS.join(', ')} (default: loop)`),
    new Option('--optimise', 'end with a step that makes a solved translation faster and more idiomatic'),
    new Option('--judge <name>', 'a model, named as for --model, that looks for hacks in each translation'),
    new Option('--questions <count>', `how many predict-output is asked (default: ${DEFAULT_QUESTIONS})`).argParser(
      wholeNumber(1, MOST_QUESTIONS),
    ),
    new Option('--recording <file>', "the turns to replay, in place of the corpus's replay.jsonl"),
    new Option('--command <line>', 'the shell line that --agent command runs in the workspace'),
    new Option('--share <path>', 'let the command read this file or folder; repeatable').argParser(repeatable),
    new Option('--share-writable <path>', 'let it write there too; repeatable').argParser(repeatable),
    new Option('--env <name>', 'give it this variable, whose value is never stored; repeatable').argParser(repeatable),
    ...limitOptions(),
  ];
}

export async function agentSettings(flags: AgentFlags): Promise<AgentSettings> {
  const { agent: name = 'loop', model, baseUrl, models, optimise, recording } = flags;
  if (name === 'mcp') throw new InputError('An MCP client starts its own server, with: translate-eval mcp CORPUS');
  const agent = AGENTS.find((each) => each === name);
  if (!agent) throw new InputError(`There is no agent ${unknownName(name, AGENTS)}`);
  const limits = limitsFrom(flags);
  refuseStrayFlags(agent, flags);

  switch (agent) {
    case 'none':
    case 'c2rust':
      return { agent };
    case 'replay':
      return { agent, recording: recording && resolve(recording), limits };
    case 'command': {
      const { command, share = [], shareWritable = [], env = [] } = flags;
      if (!command?.trim()) throw new InputError("Say what to run: --command 'a shell line'.");
      return { agent, command, folder: process.cwd(), share, shareWritable, env, label: model, limits };
    }
    case 'predict-output': {
      if (!model) throw new InputError('Say who predicts: --model NAME.');
      const { questions = DEFAULT_QUESTIONS } = flags;
      return { agent, endpoint: await endpointFor(model, { baseUrl, modelsFile: models }), limits, questions };
    }
    case 'loop':
    case 'one-shot':
      if (!model)
        throw new InputError('Say who translates: --model NAME, or --agent NAME for one that needs no model.');
      return { agent, endpoint: await endpointFor(model, { baseUrl, modelsFile: models }), limits, optimise };
  }
}

/** `--base-url` moves the translating model. A judge goes there only if it is that model, or has no place of its own. */
export async function judgeFrom({ judge, model, baseUrl, models }: AgentFlags): Promise<Endpoint | undefined> {
  if (judge === undefined) return undefined;
  if (judge === model || model === undefined) return await endpointFor(judge, { baseUrl, modelsFile: models });
  const endpoint = await endpointFor(judge, { fallbackUrl: baseUrl, modelsFile: models });
  // A key of its own is not meant for the other model's server.
  return endpoint.keyVariable ? await endpointFor(judge, { modelsFile: models }) : endpoint;
}

export function mcpSettings(flags: Pick<AgentFlags, 'model'>): McpSettings {
  refuseStrayFlags('mcp', flags);
  return { agent: 'mcp', label: flags.model, limits: limitsFrom(flags) };
}

export function takes(agent: AgentName, flag: string): boolean {
  return TAKES[agent].test(flag);
}

export function givenFlags(flags: AgentFlags): string[] {
  return agentOptions().flatMap((option) =>
    Reflect.get(flags, option.attributeName()) === undefined ? [] : (option.long ?? []),
  );
}

/** The last would otherwise win, and the others be dropped without a word. */
function onlyModel(name: string, earlier: string = name): string {
  if (name === earlier) return name;
  throw new InvalidArgumentError(`It is already ${earlier}. To run several models, list them in a batch file.`);
}

function refuseStrayFlags(agent: AgentName, flags: AgentFlags): void {
  const always = ['--agent', ...(flags.judge === undefined ? [] : OF_A_JUDGE)];
  const stray = givenFlags(flags).find((flag) => !always.includes(flag) && !takes(agent, flag));
  if (!stray) return;
  const limits = flagsOf(limitsFrom(flags));
  if ((agent === 'command' || agent === 'mcp') && limits.includes(stray)) {
    const held = limitOptions().flatMap(({ long = '' }) => (takes(agent, long) ? long : []));
    throw new InputError(
      `${stray} cannot be enforced on an agent that brings its own loop. Only ${held.join(' and ')} can.`,
    );
  }
  const others = AGENTS.filter((each) => takes(each, stray));
  throw new InputError(`${stray} goes with --agent ${others.join(' or ')}, not with ${agent}.`);
}
