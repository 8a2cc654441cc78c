import { Command } from 'commander';
import type { ServeOptions } from '../server/options.js';
import { beforeShutdown } from '../system/shutdown.js';
import { type ArenaFlags, arenaModelsFrom } from './arena-models.js';
import { baseUrlOption, modelsOption, repeatable, wholeNumber } from './options.js';
import { harmless, print } from './output.js';
import { exitCleanlyOnSignals } from './signals.js';

type Flags = Omit<ServeOptions, 'allowHosts' | 'arenaModels' | 'onNotice'> & ArenaFlags & { allowHost?: string[] };

const EXAMPLES = `
Examples:
  translate-eval serve
  translate-eval serve --host 0.0.0.0 --port 8000   # every request then needs a token
  translate-eval serve --arena-model gpt-5 --arena-model gpt-5-mini`;

export const serveCommand: Command = new Command('serve')
  .description('serve the dashboard, the REST API and /metrics, until told to stop')
  .option('--port <number>', 'where to listen; 0 takes any free port', wholeNumber(0, 65_535), 7575)
  .option('--host <address>', 'the address to listen on; any but loopback makes a token necessary', '127.0.0.1')
  .option('--allow-host <name>', 'another name by which it is reached; repeatable, and needs a token', repeatable)
  .option('--require-token', 'ask for a token on loopback too, as on a machine that others use')
  .option('--arena-model <name>', "a model that answers the arena's questions; name two or more", repeatable)
  .addOption(baseUrlOption())
  .addOption(modelsOption())
  .option('--submissions-per-hour <count>', 'how many each submitter may make', wholeNumber(1), 60)
  .addHelpText('after', EXAMPLES)
  .action(async ({ allowHost, ...flags }: Flags): Promise<void> => {
    exitCleanlyOnSignals();
    const { serve } = await import('../server/serve.js');
    const onNotice = (text: string): void =>
      void process.stderr.write(`${new Date().toISOString()} ${harmless(text)}\n`);
    const server = await serve({
      ...flags,
      arenaModels: await arenaModelsFrom(flags),
      allowHosts: allowHost,
      onNotice,
    });
    beforeShutdown(async () => await server[Symbol.asyncDispose]());
    print(`The dashboard is at ${server.url}/`);
    if (server.needsToken) print('Every request needs a token: translate-eval token create NAME --role viewer');
  });
