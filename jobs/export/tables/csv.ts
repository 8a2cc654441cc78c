import { appendFileSync, writeFileSync } from 'node:fs';
import { type Options, stringify } from 'csv-stringify/sync';
import type { Heading, TableFile } from './table.js';

/** The library's own guard looks only at the first character, and spreadsheets look past blanks. */
const FORMULA = /^[\s\p{C}]*[=+\-@\t\r\u2212]/u;

export function csvFile(path: string, headings: Heading[]): TableFile {
  const options: Options = {
    columns: headings.map(({ name }) => name),
    record_delimiter: '\r\n',
    // Quotes tell an empty text from an unknown one. Some spreadsheets split at a semicolon or a tab too.
    quoted_match: /^$|[\n;\t]/,
    cast: { string: asText, boolean: String },
  };
  writeFileSync(path, stringify([], { ...options, header: true }));
  return { add: (rows) => appendFileSync(path, stringify(rows, options)), finish: () => {} };
}

/** What a spreadsheet shows and does not compute, and a terminal prints and does not obey. */
function asText(text: string): string {
  // Normalising turns full-width and small signs into plain ones.
  const mark = FORMULA.test(text.normalize('NFKC')) ? "'" : '';
  return mark + text.replaceAll('\r\n', '\n').replace(/[^\P{Cc}\n\t]|\p{Bidi_Control}/gu, '\ufffd');
}
