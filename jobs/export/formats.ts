/** Each writes out one attempt. */
export const SINGLE_FORMATS = ['crate', 'recording', 'answers'] as const;

/** Each is also the extension of its files. */
export const TABLE_FORMATS = ['jsonl', 'csv', 'parquet'] as const;

export const FORMATS = [...SINGLE_FORMATS, ...TABLE_FORMATS, 'atif', 'archive'] as const;

export const TABLE_NAMES = ['attempts', 'turns', 'grades', 'probes', 'functions'] as const;

export type TableFormat = (typeof TABLE_FORMATS)[number];
export type Format = (typeof FORMATS)[number];
export type TableName = (typeof TABLE_NAMES)[number];
