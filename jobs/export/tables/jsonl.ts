import { appendFileSync, writeFileSync } from 'node:fs';
import { jsonText } from '../json.js';
import type { TableFile } from './table.js';

export function jsonlFile(path: string): TableFile {
  writeFileSync(path, '');
  return { add: (rows) => appendFileSync(path, rows.map((row) => jsonText(row)).join('')), finish: () => {} };
}
