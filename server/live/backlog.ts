import type { Change, Scope } from './schema.js';

const MOST_LISTED = 500;

/** What one listener has yet to be told, with this change added. It has a bound, however slowly they read. */
export function withChange(backlog: Change | undefined, change: Change, { run, attempt }: Scope): Change | undefined {
  const isInRun = (name: string): boolean => run === undefined || name === run;
  const attempts = change.attempts.filter((each) => isInRun(each.run) && (attempt ?? each.id) === each.id);
  const runs = attempt === undefined ? change.runs.filter(isInRun) : attempts.map((each) => each.run);
  // What is not listed is a change to the workers, and an attempt that this touches is listed.
  const complete = change.complete || attempt !== undefined;
  if (runs.length === 0 && complete) return backlog;

  const allRuns = [...new Set([...(backlog?.runs ?? []), ...runs])];
  const latest = [...new Map([...(backlog?.attempts ?? []), ...attempts].map((each) => [each.id, each])).values()];
  return {
    runs: allRuns.slice(0, MOST_LISTED),
    attempts: latest.slice(0, MOST_LISTED),
    complete: complete && (backlog?.complete ?? true) && Math.max(allRuns.length, latest.length) <= MOST_LISTED,
  };
}
