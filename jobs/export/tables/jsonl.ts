import { appendFileSync, writeFileSync } from 'node:fs';
import { harmlessJson } from '../../../system/harmless-json.js';
import type { TableFile } from './table.js';

export function jsonlFile(path: string): TableFile {
  writeFileSync(path, '');
  return { add: (rows) => appendFileSync(path, rows.map((row) => harmlessJson(row)).join('')), finish: () => {} };
}
