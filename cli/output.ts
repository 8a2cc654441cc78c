import { harmlessJson } from '../system/harmless-json.js';

let hasPrintedJson = false;

export function print(text: string): void {
  process.stdout.write(`${harmless(text)}\n`);
}

export function printError(message: string): void {
  process.stderr.write(`error: ${harmless(message)}\n`);
}

/** With `--json`, standard output is one document, so a later error cannot add a second. */
export function printJsonOnce(value: unknown): void {
  if (!hasPrintedJson) process.stdout.write(harmlessJson(value, 2));
  hasPrintedJson = true;
}

/** Models and candidates write some of what we print, and must not get to steer the terminal. */
export function harmless(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '\ufffd');
}
