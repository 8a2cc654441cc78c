import type { Grade } from '../../graders/result.js';
import type { Attempt } from '../../server/attempts/schema.js';
import { url, withQuery } from '../url.js';

export type Named = Pick<Grade['functions'][number], 'module' | 'name'>;

export function attemptApi(id: string): string {
  return url`/api/attempts/${id}`;
}

export function functionKey({ module, name }: Named): string {
  return `${module}:${name}`;
}

export function functionHref(id: string, named: Named): string {
  return withQuery(url`/attempts/${id}/code`, { function: functionKey(named) });
}

export function eventHref(id: string, event: number): string {
  return withQuery(url`/attempts/${id}/transcript`, { event });
}

/** With `at`, the file as it stood at that event. */
export function fileHref(id: string, place: { file: string; line?: number; at?: number }): string {
  return withQuery(url`/attempts/${id}/code`, { file: place.file, line: place.line, at: place.at });
}

/** The `at` for the lines that the latest grade names. After a grade in practice the crate may have changed. */
export function gradedAt({ provisional, gradeSequence }: Attempt): number | undefined {
  return provisional ? (gradeSequence ?? undefined) : undefined;
}
