import { IN_LIBC } from '../../../graders/rules/effects.js';
import type { ProjectFunction } from './functions.js';

/** What a function may do beyond computing, and the parts of libc that give it away. */
const EFFECTS = {
  'uses threads': IN_LIBC.threads,
  'uses the network': IN_LIBC.network,
  'runs or signals other programs': new RegExp(`${IN_LIBC.programs.source}|^(kill|dlopen)$`),
  'depends on the clock or on chance':
    /^(time|clock|gettimeofday|clock_gettime|u?sleep|nanosleep|getpid|rand|rand_r|random|[dlm]rand48|getrandom|getentropy|arc4random\w*)$/,
  'changes files': /^(unlink(at)?|remove|rename(at)?|(mk|rm)dir|creat|f?truncate|chmod|chown|(sym)?link|mkstemp)(64)?$/,
  'uses files or standard input':
    /^(f?open(at)?|freopen|fdopen|opendir|[fl]?stat|access|p?read|p?write|close|ioctl|getchar|gets|(__isoc\d+_)?scanf|stdin)(64)?$/,
};

export type Effect = keyof typeof EFFECTS;

/** No probe can run a function with one of these, whoever writes it. */
export const UNPROBEABLE: Effect[] = ['uses threads', 'uses the network', 'runs or signals other programs'];

/** Such as `it uses threads (pthread_create)`, for the first of these effects that it may have. One that cannot link has a reason too. */
export function effectOf(
  { libc, missing }: ProjectFunction,
  among = Object.keys(EFFECTS) as Effect[],
): string | undefined {
  if (missing.length > 0) return `it needs ${missing[0]}, from a library or a file that is missing`;
  return among.flatMap((effect) =>
    libc.filter((name) => EFFECTS[effect].test(name)).map((name) => `it ${effect} (${name})`),
  )[0];
}
