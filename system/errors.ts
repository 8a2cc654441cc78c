/** The call or an input file is wrong, and the user can mend it. */
export class InputError extends Error {
  override readonly name = 'InputError';
}

/** What was named does not exist. */
export class NotFoundError extends InputError {}

/** The call is well formed, but what is stored does not allow it. */
export class ConflictError extends InputError {}

/** The evaluator could not do its job. Never counted against a model. */
export class EvaluatorError extends Error {
  override readonly name = 'EvaluatorError';
}

/** One that trying again would not mend, such as an endpoint's refusal of the key. */
export class LastingError extends EvaluatorError {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Whether this is a failed system call with the given code, such as `ENOENT`. */
export function hasCode(error: unknown, code: string): boolean {
  return (error as { code?: unknown } | undefined)?.code === code;
}

/** Why a value cannot be used, in words that follow its name: `must be a date`. */
export type Problem = { problem: string };
