import { Command } from 'commander';
import { sandboxOption, threadsOption } from './options.js';
import { print } from './output.js';
import { runAndReport } from './run.js';

const OPENING = `This is a replay: the turns of a model-written translation of wringer, our own small compressor. It holds
a compile error and a bug on purpose. No model is called and no key is needed, but the tools, the builds and the
fuzzing all run for real.
`;

const PROGRAM = process.env.npm_lifecycle_event === 'start' ? 'npm start --' : 'translate-eval';

const CLOSING = `
That was a replay, and counts as no model's result. To look through it in a browser:

  ${PROGRAM} serve

To evaluate a real model on Zopfli:

  OPENAI_API_KEY=… ${PROGRAM} run zopfli --model gpt-5

For any other OpenAI-compatible endpoint, add --base-url http://127.0.0.1:8080/v1.`;

export const demoCommand: Command = new Command('demo')
  .description('replay a recorded translation through the whole loop, with no key; this is what npm start runs')
  .addOption(threadsOption())
  .addOption(sandboxOption())
  .addHelpText('after', '\nExample:\n  translate-eval demo')
  .action(async (flags: { threads?: number; sandbox: boolean }): Promise<void> => {
    print(OPENING);
    await runAndReport(['wringer'], { ...flags, agent: 'replay' });
    print(CLOSING);
  });
