import { join } from 'node:path';
import { execa } from 'execa';
import { scratchFolder } from '../../system/files.js';
import { newDatabase, query, startPostgres } from '../postgres.js';
import { fillStore } from './fill-store.js';
import { CLI, interleave, median, type Row } from './measure.js';

const ATTEMPTS = 10_000;
const ROUNDS = 21;

/** `status` at its worst, where all of the store is one run. */
export async function statusSpeed(): Promise<Row[]> {
  using scratch = scratchFolder();
  await using server = await startPostgres();
  const onSqlite = async (attempts: number): Promise<NodeJS.ProcessEnv> => {
    const home = join(scratch.path, String(attempts));
    await fillStore(join(home, 'results.sqlite'), attempts);
    return { TRANSLATE_EVAL_HOME: home };
  };
  const onPostgres = async (attempts: number): Promise<NodeJS.ProcessEnv> => {
    const url = await newDatabase(server.url);
    await fillStore(url, attempts);
    // Or else the server would do so while we measure.
    await query(url, 'vacuum analyze');
    return { TRANSLATE_EVAL_DB: url };
  };
  return [...(await compare('SQLite', onSqlite)), ...(await compare('PostgreSQL', onPostgres))];
}

async function compare(database: string, storeOf: (attempts: number) => Promise<NodeJS.ProcessEnv>): Promise<Row[]> {
  const [large, small] = [await storeOf(ATTEMPTS), await storeOf(ATTEMPTS / 10)];
  // Variables such as NODE_EXTRA_CA_CERTS slow every start, which would flatter the ratio.
  const node = (args: string[], env: NodeJS.ProcessEnv): Promise<unknown> =>
    execa(process.execPath, args, { env, extendEnv: false });
  const rounds = await interleave(
    {
      nothing: () => execa('/bin/true'),
      bare: () => node(['-e', '0'], {}),
      large: () => node([CLI, 'status'], large),
      small: () => node([CLI, 'status'], small),
    },
    ROUNDS,
  );
  const against = (other: 'bare' | 'small'): Pick<Row, 'ratio' | 'detail'> => {
    // What it takes this large process to start any program would flatter it too.
    const net = (round: (typeof rounds)[number], name: 'large' | typeof other): number => round[name] - round.nothing;
    const time = (name: 'large' | typeof other): string =>
      `${Math.round(1000 * median(rounds, (round) => net(round, name)))} ms`;
    return {
      ratio: median(rounds, (round) => net(round, 'large') / net(round, other)),
      detail: `${time('large')} against ${time(other)}`,
    };
  };
  return [
    { what: `\`status\` of 10,000 attempts on ${database}, against starting Node`, most: 8, ...against('bare') },
    { what: 'The same, against a tenth of that store', most: 2, ...against('small') },
  ];
}
