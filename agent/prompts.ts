import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { hashFiles } from '../system/files.js';
import { packageRoot } from '../system/paths.js';

const FOLDER = join(packageRoot, 'agent', 'prompts');

const TEMPLATES = Object.fromEntries(
  readdirSync(FOLDER).map((name) => [name, readFileSync(join(FOLDER, name), 'utf8')]),
);

/** Recorded with each attempt, since results from different prompts do not compare. */
export const PROMPTS_HASH: string = hashFiles(TEMPLATES);

/** A file of prompts/, with each `{{name}}` filled in. */
export function prompt(file: string, values: Record<string, string | number> = {}): string {
  const missing = (what: string): never => {
    throw new Error(`The prompt ${file} lacks ${what}.`);
  };
  const template = TEMPLATES[file] ?? missing('its file');
  return template.trimEnd().replace(/\{\{(\w+)\}\}/g, (_, name: string) => String(values[name] ?? missing(name)));
}

/** Those of the texts that say something, with an empty line between them. */
export function paragraphs(...texts: (string | false | undefined)[]): string {
  return texts.filter(Boolean).join('\n\n');
}
