import type { Grade } from '../../graders/result.js';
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
