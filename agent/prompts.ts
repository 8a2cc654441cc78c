import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { hashFiles } from '../system/files.js';
import { packageRoot } from '../system/paths.js';

/** `prompt` gives a file of the folder, with each `{{name}}` filled in. */
export type Prompts = { hash: string; prompt: (file: string, values?: Record<string, string | number>) => string };

const AGENT_PROMPTS = promptsIn(join(packageRoot, 'agent', 'prompts'));

/** Recorded with each attempt, since results from different prompts do not compare. */
export const PROMPTS_HASH: string = AGENT_PROMPTS.hash;

export const prompt: Prompts['prompt'] = AGENT_PROMPTS.prompt;

export function promptsIn(folder: string): Prompts {
  const templates = Object.fromEntries(
    readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]),
  );
  return {
    hash: hashFiles(templates),
    prompt(file, values = {}) {
      const missing = (what: string): never => {
        throw new Error(`The prompt ${file} lacks ${what}.`);
      };
      const template = templates[file] ?? missing('its file');
      return template.trimEnd().replace(/\{\{(\w+)\}\}/g, (_, name: string) => String(values[name] ?? missing(name)));
    },
  };
}
