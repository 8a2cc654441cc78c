import { extname } from 'node:path';
import { InputError } from '../../system/errors.js';
import { FORMATS, type Format, SINGLE_FORMATS, TABLE_FORMATS, type TableFormat, type TableName } from './formats.js';

export type ExportOptions = {
  /** Without it or `all`, the latest. */
  run?: string;
  all?: boolean;
  attempt?: string;
  format?: Format;
  table?: TableName;
  out: string;
};

/** `isOneAttempt` formats refuse a choice of several. With a `table`, `out` is a file. */
export type Request = ExportOptions & { format: Format; isOneAttempt: boolean };

/** Whoever names one of these expects a file, and not a cargo project in a folder of that name. */
const OTHER_FILES = /^(json|tsv|txt|md|xlsx?|zip|tar|t?gz)$/;

/** Takes from the name of `out` what the options leave open, and refuses those that contradict each other. */
export function requestOf(options: ExportOptions): Request {
  const { run, all, table, out } = options;
  if (out === '') throw new InputError('--out is empty. Name a new file or folder.');
  if (all && run !== undefined) throw new InputError('Give either the name of a run or --all.');

  const extension = out.endsWith('/') ? '' : extname(out).slice(1).toLowerCase();
  const named = TABLE_FORMATS.find((each) => each === extension);
  if (!options.format && OTHER_FILES.test(extension)) {
    throw new InputError(`No format goes by .${extension} alone. Give --format: ${FORMATS.join(', ')}.`);
  }
  const format = options.format ?? named ?? 'crate';
  if (table && !isTableFormat(format)) throw new InputError('--table needs --format jsonl, csv or parquet.');
  if (named && isTableFormat(format) && named !== format) {
    throw new InputError(`${out} is named as ${named}, but --format is ${format}. Change one of them.`);
  }

  const isOneAttempt = SINGLE_FORMATS.some((each) => each === format) || (format === 'atif' && extension === 'json');
  if (all && isOneAttempt) {
    throw new InputError(
      format === 'atif'
        ? `${out} would hold one attempt's trajectory. With --all, name a folder.`
        : `--format ${format} is of one attempt. With --all, give --format jsonl, csv, parquet, atif or archive.`,
    );
  }
  return { ...options, format, isOneAttempt, table: table ?? (named === format ? 'attempts' : undefined) };
}

function isTableFormat(format: Format): format is TableFormat {
  return TABLE_FORMATS.some((each) => each === format);
}
