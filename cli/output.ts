let hasPrintedJson = false;

export function print(text: string): void {
  process.stdout.write(`${harmless(text)}\n`);
}

export function printError(message: string): void {
  process.stderr.write(`error: ${harmless(message)}\n`);
}

/** With `--json`, standard output is one document, so a later error cannot add a second. */
export function printJsonOnce(value: unknown): void {
  if (!hasPrintedJson) process.stdout.write(`${harmlessJson(value)}\n`);
  hasPrintedJson = true;
}

/** Models and candidates write some of what we print, and must not get to steer the terminal. */
export function harmless(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '\ufffd');
}

/** `JSON.stringify` leaves DEL and the C1 controls as they are, and some terminals obey those. */
function harmlessJson(value: unknown): string {
  return JSON.stringify(value, null, 2).replace(/[\x7f-\x9f]/g, (each) => `\\u00${each.charCodeAt(0).toString(16)}`);
}
