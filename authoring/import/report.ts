/** What `corpus import --json` prints. */
export type Import = { cases: CaseReport[] };

export type CaseReport = { name: string; source: string } & (
  | { status: 'imported'; corpus: string; vectors: VectorReport[]; notes: string[] }
  /** A case is skipped for what it is, and refused for something that the user can mend. */
  | { status: 'skipped' | 'refused'; reason: string }
);

/** A vector's name is its file's or folder's, in `test_vectors/`. */
export type VectorReport = { name: string } & (
  | { status: 'passed' }
  | { status: 'failed'; differences: string[] }
  | { status: 'skipped'; reason: string }
);
