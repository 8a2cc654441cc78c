import { Command, Option } from 'commander';
import type { PredictOptions } from '../jobs/predict/predict.js';
import { InputError } from '../system/errors.js';
import { startLive } from './live.js';
import { jsonOption, modelsOption, sandboxOption, wholeNumber } from './options.js';
import { print, printJsonOnce } from './output.js';
import { predictionView, validationView } from './views/predict.js';

type Flags = Omit<PredictOptions, 'modelsFile' | 'onActivity'> & {
  models?: string;
  leaveOneOut?: boolean;
  json?: boolean;
};

const EXAMPLES = `
Examples:
  translate-eval predict zopfli --model gpt-5
  translate-eval predict --leave-one-out --model gpt-5
  translate-eval predict zopfli --embedding-model nomic-embed-text --base-url http://127.0.0.1:11434/v1`;

export const predictCommand: Command = new Command('predict')
  .description("estimate a model's passing fraction on a corpus from its stored results, without calling it")
  .argument('[corpus]', 'a catalog name or a folder')
  .option('--model <name>', 'whose results, as `report` names it (default: the only one)')
  .option('--leave-one-out', 'predict each corpus that it has run from the others, and show the errors')
  .option('--include-incomplete', 'also use grades on fewer inputs than the corpus asks for')
  .option('--embedding-model <name>', 'a hub name, a folder, or a model at an endpoint (default: all-MiniLM-L6-v2)')
  .option('--base-url <url>', 'an OpenAI-compatible endpoint that serves the embedding model')
  .addOption(modelsOption())
  .addOption(new Option('--seed <number>', 'for fitting the densities').argParser(wholeNumber(0)).default(0))
  .addOption(sandboxOption())
  .addOption(jsonOption())
  .addHelpText('after', EXAMPLES)
  .action(async (corpus: string | undefined, { models, leaveOneOut = false, json, ...flags }: Flags): Promise<void> => {
    if (leaveOneOut !== (corpus === undefined)) throw new InputError('Give either a corpus or --leave-one-out.');
    const { answer, text } = await answerFor(corpus, { ...flags, modelsFile: models });
    if (json) printJsonOnce(answer);
    else print(text);
  });

async function answerFor(
  corpus: string | undefined,
  given: Omit<PredictOptions, 'onActivity'>,
): Promise<{ answer: unknown; text: string }> {
  const { crossValidate, predict } = await import('../jobs/predict/predict.js');
  using live = startLive();
  const options = { ...given, onActivity: live.activity };
  if (corpus === undefined) {
    const answer = await crossValidate(options);
    return { answer, text: validationView(answer) };
  }
  const answer = await predict(corpus, options);
  return { answer, text: predictionView(answer) };
}
