import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../../system/paths.js';

/** A file of c/ or prompts/, with each `{{name}}` filled in. */
export function asset(path: string, values: Record<string, string | number> = {}): string {
  const template = readFileSync(join(packageRoot, 'authoring', 'add', path), 'utf8');
  return template.replace(/\{\{(\w+)\}\}/g, (whole, name: string) => String(values[name] ?? whole));
}
