import { InvalidArgumentError, Option } from 'commander';
import { parseDuration } from '../system/duration.js';
import { parseNumber } from '../system/numbers.js';

/** Flags that mean the same in every command. */

export const jsonOption = (): Option => new Option('--json', 'print one JSON document and nothing else');

export const attemptOption = (more = ''): Option =>
  new Option('--attempt <id>', `only the attempt with this id or number, or those of this corpus or model${more}`);

export const baseUrlOption = (): Option =>
  new Option('--base-url <url>', 'an OpenAI-compatible endpoint other than OpenAI');

export const modelsOption = (): Option =>
  new Option('--models <file>', 'named models (default: models.yaml, if there is one)');

export const inputsOption = (): Option =>
  new Option('--inputs <count>', 'inputs for each probe, in place of what the corpus asks for').argParser(
    wholeNumber(1),
  );

export const seedOption = (): Option =>
  new Option('--seed <number>', "in place of the store's own seed").argParser(wholeNumber(0));

export const threadsOption = (): Option =>
  new Option('--threads <count>', 'fuzzing workers (default: one for each core)').argParser(wholeNumber(1, 1024));

export const sandboxOption = (): Option =>
  new Option('--no-sandbox', 'build and run untrusted code unconfined; the result records that');

export function wholeNumber(min: number, max: number = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = amount(text);
    if (Number.isInteger(value) && value >= min && value <= max) return value;
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };
}

export function dollars(text: string): number {
  const value = amount(text.replace(/^\$/, ''));
  if (value > 0 && Number.isFinite(value)) return value;
  throw new InvalidArgumentError('It must be an amount above 0, such as 2.50.');
}

export function duration(text: string): number {
  const seconds = parseDuration(text);
  if (seconds) return seconds;
  throw new InvalidArgumentError('It must be a time above 0, such as 90s, 45m or 2h.');
}

export function repeatable(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function amount(text: string): number {
  const value = parseNumber(text, 'amount');
  if (typeof value === 'number') return value;
  throw new InvalidArgumentError(`It ${value.problem}.`);
}
