import { InputError } from '../../system/errors.js';
import { isMadeUp, looksLikeKey, SHORTEST_SECRET } from '../model/secrets.js';
import type { CommandSettings } from '../settings.js';

export type Scrub = (text: string) => string;

export type Secrets = {
  /** The variables that the program is given. */
  values: Record<string, string>;
  scrub: Scrub;
  /** It spares a value that code may hold by chance. */
  scrubCode: Scrub;
  /** The length of the longest value that `scrub` removes. */
  longest: number;
};

export function readSecrets({ env, command }: Pick<CommandSettings, 'env' | 'command'>): Secrets {
  const entries = env.map((name) => [name, readVariable(name)] as const);
  const secrets = entries
    .filter(([, value]) => value.length >= SHORTEST_SECRET)
    .sort(([, a], [, b]) => b.length - a.length);
  const [spelled] = secrets.find(([, value]) => command.includes(value)) ?? [];
  if (spelled) {
    throw new InputError(`The command holds the value of ${spelled}, and is stored. Write '$${spelled}' in its place.`);
  }
  if (looksLikeKey(command)) {
    throw new InputError(
      'The command seems to hold a key, and is stored. Put that in a variable, and give --env NAME.',
    );
  }
  return {
    values: Object.fromEntries(entries),
    scrub: scrubOf(secrets),
    scrubCode: scrubOf(secrets.filter(([, value]) => !isMadeUp(value))),
    longest: secrets[0]?.[1].length ?? 0,
  };
}

function scrubOf(secrets: (readonly [name: string, value: string])[]): Scrub {
  return (text) => secrets.reduce((rest, [name, value]) => rest.replaceAll(value, `[${name}]`), text);
}

function readVariable(name: string): string {
  // What was given may be a key, so it is not repeated.
  if (!/^[a-z_]\w*$/i.test(name) || looksLikeKey(name))
    throw new InputError("--env takes a variable's name alone, and reads its value.");
  if (name === 'TRANSLATE_EVAL_DB')
    throw new InputError(`A command cannot be given ${name}, which leads to the verdict's seed.`);
  const value = process.env[name];
  if (value === undefined) throw new InputError(`The command is to be given ${name}, which is not set.`);
  return value;
}
