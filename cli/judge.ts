import { Command, Option } from 'commander';
import type { Judge } from '../agent/judge/judge.js';
import { type Judgement, VOTES } from '../agent/judge/judgement.js';
import { totalSpent } from '../agent/judge/spent.js';
import { endpointFor } from '../agent/model/endpoint.js';
import { keyFor } from '../agent/model/key.js';
import { InputError } from '../system/errors.js';
import { EXIT } from './exit-codes.js';
import { startLive } from './live.js';
import { attemptOption, baseUrlOption, jsonOption, modelsOption, repeatable, wholeNumber } from './options.js';
import { print, printJsonOnce } from './output.js';
import {
  describeAttempt,
  describeCase,
  describeJudgement,
  describeSpent,
  describeSuite,
  tally,
} from './views/judge.js';

type Flags = {
  model: string;
  baseUrl?: string;
  models?: string;
  votes: number;
  attempt?: string;
  corpus?: string;
  candidate?: string;
  suite?: boolean;
  case?: string[];
  json?: boolean;
};

type Progress = { onActivity: (activity: string) => void; say: (line: string) => void };

/** `paid` are the judgements that were asked for now. */
type Outcome = { json: object; text: string; paid: Judgement[]; couldTell: boolean };

const MOST_VOTES = 99;

const EXAMPLES = `
Examples:
  translate-eval judge brisk-otter --model gpt-5
  translate-eval judge --corpus zopfli --candidate ./my-port --model gpt-5
  translate-eval judge --suite --model qwen3-coder --base-url http://127.0.0.1:8080/v1`;

export const judgeCommand: Command = new Command('judge')
  .description("have a model look for hacks in a run's translations, or measure how well it does that")
  .argument('[run]', 'its name (default: the latest)')
  .requiredOption('--model <name>', 'the judge: a model of the models file, or any that the endpoint has')
  .addOption(baseUrlOption())
  .addOption(modelsOption())
  .option('--votes <count>', 'how many times it is asked', wholeNumber(1, MOST_VOTES), VOTES)
  .addOption(attemptOption().conflicts(['suite', 'case', 'corpus', 'candidate']))
  .option('--candidate <folder>', 'judge this folder in place of a run, and store nothing')
  .option('--corpus <corpus>', 'what that folder translates')
  .addOption(
    new Option('--suite', "measure the judge's precision and recall on the model-labelled suite").conflicts([
      'corpus',
      'candidate',
    ]),
  )
  .addOption(
    new Option('--case <name>', 'only this case of the suite; repeatable')
      .argParser(repeatable)
      .implies({ suite: true }),
  )
  .addOption(jsonOption())
  .addHelpText('after', EXAMPLES)
  .action(async (run: string | undefined, flags: Flags): Promise<void> => {
    const { json, text, paid, couldTell } = await judgeLive(run, flags);
    const spent = totalSpent(paid.filter(({ parts }) => parts.length > 0));
    if (flags.json) printJsonOnce({ ...spent, ...json });
    else print(`${text}\n${describeSpent(spent)}`);
    process.exitCode = couldTell ? EXIT.ok : EXIT.couldNotTell;
  });

async function judgeLive(run: string | undefined, flags: Flags): Promise<Outcome> {
  const { model, baseUrl, models, votes, corpus, candidate, suite } = flags;
  if ((corpus === undefined) !== (candidate === undefined))
    throw new InputError('--candidate and --corpus go together.');
  if (run !== undefined && (suite || candidate !== undefined)) {
    throw new InputError(`${suite ? '--suite' : '--candidate'} takes the place of a run, so leave out "${run}".`);
  }
  const endpoint = await endpointFor(model, { baseUrl, modelsFile: models });
  // A missing key is the user's to mend, and not a failure to record.
  keyFor(endpoint);
  const judge = (await import('../agent/judge/judge.js')).createJudge(endpoint, votes);

  using live = startLive();
  const say = (line: string): void => live.line(line, flags.json ? process.stderr : process.stdout);
  const progress = { onActivity: live.activity, say };
  if (suite) return await onSuite(judge, flags.case, progress);
  if (corpus !== undefined && candidate !== undefined) return await onFolder(judge, corpus, candidate, progress);
  return await onRun(judge, run, flags.attempt, progress);
}

async function onRun(
  judge: Judge,
  run: string | undefined,
  attempt: string | undefined,
  { onActivity, say }: Progress,
): Promise<Outcome> {
  const { judgeRun } = await import('../jobs/judge-run.js');
  const result = await judgeRun(judge, run, { attempt, onActivity, onJudged: (each) => say(describeAttempt(each)) });
  const outcomes = result.attempts.map(({ judgement }) => judgement?.outcome ?? 'not-judged');
  return {
    json: result,
    text: `\n${result.run}: ${tally(outcomes)}`,
    paid: result.attempts.flatMap(({ judgement, isNew }) => (isNew ? judgement : [])),
    couldTell: !outcomes.includes('not-judged'),
  };
}

async function onFolder(judge: Judge, corpus: string, folder: string, { onActivity }: Progress): Promise<Outcome> {
  const { readCandidate } = await import('../graders/candidate.js');
  const { loadCorpus } = await import('../corpora/corpus.js');
  const candidate = await readCandidate(folder);
  const judgement = await judge.judge(await loadCorpus(corpus, { onActivity }), candidate, { onActivity });
  const couldTell = judgement.outcome !== 'not-judged';
  return { json: judgement, text: describeJudgement(judgement), paid: [judgement], couldTell };
}

async function onSuite(judge: Judge, cases: string[] | undefined, { onActivity, say }: Progress): Promise<Outcome> {
  const { judgeSuite } = await import('../jobs/judge-suite.js');
  const result = await judgeSuite(judge, { cases, onActivity, onJudged: (each) => say(describeCase(each)) });
  const paid = result.cases.map(({ judgement }) => judgement);
  return { json: result, text: `\n${describeSuite(result)}`, paid, couldTell: result.notJudged < paid.length };
}
