import { createInterface } from 'node:readline';
import { Command, Option } from 'commander';
import { type Asking, answerQuestion, MAX_TURNS } from '../agent/ask/answer.js';
import { type Answer, type Exchange, shownAnswerSchema } from '../agent/ask/exchange.js';
import { type Subject, subjectFrom } from '../agent/ask/subject.js';
import { endpointFor } from '../agent/model/endpoint.js';
import { readCandidate } from '../graders/candidate.js';
import { chooseSubject } from '../jobs/ask.js';
import { findCorpus } from '../jobs/find-corpus.js';
import { EvaluatorError, InputError, messageOf } from '../system/errors.js';
import { EXIT } from './exit-codes.js';
import { startLive } from './live.js';
import { baseUrlOption, jsonOption, modelsOption, wholeNumber } from './options.js';
import { print, printError, printJsonOnce } from './output.js';
import { answerView } from './views/answer.js';

type Flags = {
  model: string;
  baseUrl?: string;
  models?: string;
  maxTurns: number;
  attempt?: string;
  candidate?: string;
  json?: boolean;
};

const EXAMPLES = `
Examples:
  translate-eval ask zopfli "Where are blocks split?" --model gpt-5
  translate-eval ask zopfli "What can panic?" --candidate ./my-port --model gpt-5
  translate-eval ask --attempt brisk-otter.3 --model gpt-5`;

export const askCommand: Command = new Command('ask')
  .description('have a model answer questions about a corpus or a translation, citing files and lines')
  .argument('[corpus]', 'a catalog name or a folder; with --attempt, the run (default: the latest)')
  .argument('[question]', '(default: each line of standard input, as one conversation)')
  .requiredOption('--model <name>', 'a model of the models file, or any that the endpoint has')
  .addOption(baseUrlOption())
  .addOption(modelsOption())
  .option('--max-turns <count>', 'for each question, with the one that answers', wholeNumber(1), MAX_TURNS)
  .option('--attempt <id>', "ask about this attempt's translation: its id, number, corpus or model")
  .addOption(new Option('--candidate <folder>', 'ask about this translation of the corpus').conflicts('attempt'))
  .addOption(jsonOption())
  .addHelpText('after', EXAMPLES)
  .action(async (first: string | undefined, second: string | undefined, flags: Flags): Promise<void> => {
    // An attempt needs no corpus or run before its question, and neither has such a name.
    const isQuestion = flags.attempt !== undefined && second === undefined && /[\s?]/.test(first ?? '');
    const [name, question] = isQuestion ? [undefined, first] : [first, second];
    if (question?.trim() === '') throw new InputError('The question is empty.');
    const endpoint = await endpointFor(flags.model, { baseUrl: flags.baseUrl, modelsFile: flags.models });
    const model = (await import('../agent/model/chat.js')).chatModel(endpoint);
    const { subject, attempt = null } = await subjectFor(name, flags);

    const earlier: Exchange[] = [];
    const printJson = (error?: string): void => {
      const answers = earlier.map(({ question, answer }) => ({ question, ...shownAnswerSchema.parse(answer) }));
      if (flags.json) printJsonOnce({ corpus: subject.corpus, attempt, model: endpoint.name, answers, error });
    };
    await converse({ model, subject, earlier, maxTurns: flags.maxTurns }, question, flags).catch((error: unknown) => {
      printJson(messageOf(error));
      throw error;
    });
    printJson();
    if (earlier.some(({ answer }) => !answer.text)) process.exitCode = EXIT.couldNotTell;
  });

async function subjectFor(name: string | undefined, flags: Flags): Promise<{ subject: Subject; attempt?: string }> {
  if (flags.attempt !== undefined) return await chooseSubject(name, flags.attempt);
  if (name === undefined) throw new InputError('Name a corpus to ask about, or a translation with --attempt.');
  const crate = flags.candidate === undefined ? undefined : await readCandidate(flags.candidate);
  using live = startLive();
  return { subject: subjectFrom(await findCorpus(name, { onActivity: live.activity }), crate) };
}

/** Adds each exchange to `earlier`, and prints it at once. */
async function converse(
  asking: Omit<Asking, 'question'> & { earlier: Exchange[] },
  given: string | undefined,
  { json }: Flags,
): Promise<void> {
  const isTyped = given === undefined && process.stdin.isTTY;
  if (isTyped) process.stderr.write('Ask one question a line. Ctrl-D ends the conversation.\n');
  for await (const question of given === undefined ? questionsOn(process.stdin) : [given]) {
    try {
      const answer = await answerLive({ ...asking, question });
      asking.earlier.push({ question, answer });
      if (json) continue;
      if (given === undefined && !isTyped) print(`> ${question}`);
      print(given === undefined ? `\n${answerView(answer)}\n` : answerView(answer));
    } catch (error) {
      // Someone who types can ask again, and keeps the conversation.
      if (!isTyped || !(error instanceof EvaluatorError)) throw error;
      printError(error.message);
      process.exitCode = EXIT.couldNotTell;
    }
  }
  if (!isTyped && asking.earlier.length === 0) {
    throw new InputError('There is no question. Give one in quotes, or one a line on standard input.');
  }
}

async function answerLive(asking: Asking): Promise<Answer> {
  using live = startLive();
  return await answerQuestion({ ...asking, onActivity: live.activity });
}

async function* questionsOn(input: typeof process.stdin): AsyncGenerator<string> {
  const prompt = (): unknown => input.isTTY && process.stderr.write('> ');
  prompt();
  try {
    // The terminal edits the line, so that Ctrl-C is still a signal while the model works.
    for await (const line of createInterface({ input, terminal: false })) {
      if (line.trim()) yield line.trim();
      prompt();
    }
  } finally {
    // A pipe that stays open would keep us from ending after an error.
    input.destroy();
  }
}
