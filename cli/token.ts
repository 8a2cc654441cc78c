import { Command, Option } from 'commander';
import { openStore, storeExists } from '../store/open.js';
import { ROLES, type Role } from '../store/schema.js';
import { createToken, listTokens, revokeToken } from '../store/tokens.js';
import { jsonOption } from './options.js';
import { print, printJsonOnce } from './output.js';
import { table } from './views/table.js';

export const tokenCommand: Command = new Command('token')
  .description("create, list and revoke the tokens of serve's API")
  .addHelpText('after', '\nExample:\n  translate-eval token create ada --role viewer');

tokenCommand
  .command('create')
  .description('print a new token, which cannot be shown again')
  .argument('<name>', 'who will hold it')
  .addOption(new Option('--role <role>', 'what it may do').choices(ROLES).default('submitter'))
  .addOption(jsonOption())
  .addHelpText('after', '\nExample:\n  TOKEN=$(translate-eval token create ada --role curator)')
  .action(async (name: string, { role, json }: { role: Role; json?: boolean }): Promise<void> => {
    await using store = await openStore();
    const token = await createToken(store, name, role);
    if (json) return printJsonOnce({ name, role, token });
    print(token);
  });

tokenCommand
  .command('list')
  .description('list who holds a token, or held one')
  .addOption(jsonOption())
  .addHelpText('after', '\nExample:\n  translate-eval token list')
  .action(async ({ json }: { json?: boolean }): Promise<void> => {
    await using store = storeExists() ? await openStore() : undefined;
    const tokens = store ? await listTokens(store) : [];
    if (json) return printJsonOnce(tokens);
    if (tokens.length === 0) return print('There are no tokens. To make one: translate-eval token create NAME');
    const day = (time: string | null): string => time?.slice(0, 10) ?? '';
    const rows = tokens.map(({ name, role, createdAt, revokedAt }) => [name, role, day(createdAt), day(revokedAt)]);
    print(table([['name', 'role', 'created', 'revoked'], ...rows]));
  });

tokenCommand
  .command('revoke')
  .description('end a token at once, also for a server that is running')
  .argument('<name>', 'who holds it')
  .addOption(jsonOption())
  .addHelpText('after', '\nExample:\n  translate-eval token revoke ada')
  .action(async (name: string, { json }: { json?: boolean }): Promise<void> => {
    await using store = await openStore();
    await revokeToken(store, name);
    if (json) return printJsonOnce({ revoked: name });
    print(`Revoked the token of ${name}.`);
  });
