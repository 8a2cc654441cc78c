import type { EventOf } from '../../agent/events.js';
import { recentAttemptsOn } from '../../store/corpus-attempts.js';
import type { Assignment } from '../../store/events.js';
import { latestRow, readLatest } from '../../store/latest.js';
import type { Store } from '../../store/schema.js';
import type { CorpusDetail, Module } from './schema.js';

type Found<Part extends 'steps' | 'modules'> = Omit<NonNullable<CorpusDetail[Part]>, 'isCurrent'>;

/** The others take the whole project as one step. */
const GO_BY_STEPS = ['loop', 'replay'];

/** What a recent attempt planned, on this version if one did. */
export async function stepsOfAttempts(
  store: Store,
  corpus: string,
  wanted: string | null,
): Promise<Found<'steps'> | undefined> {
  return await search(await recentAttemptsOn(store, corpus, GO_BY_STEPS), wanted, async (attempt) => {
    const row = await latestRow(store, attempt, 'plan');
    if (!row) return undefined;
    const assignment = (await readLatest(store, attempt, 'assignment', row.sequence)) as Assignment;
    const steps = (JSON.parse(row.data) as EventOf<'plan'>).steps.map((title) => ({
      title,
      functions: null,
      probes: null,
    }));
    return { source: 'attempt', version: assignment.corpus.hash, steps };
  });
}

/** What a recent grade counted. That depends on the C and the probes, and says nothing of the translation. */
export async function modulesOfAttempts(
  store: Store,
  corpus: string,
  wanted: string | null,
): Promise<Found<'modules'> | undefined> {
  return await search(await recentAttemptsOn(store, corpus), wanted, async (attempt) => {
    const { grade } = (await readLatest(store, attempt, 'grade')) as EventOf<'grade'>;
    const modules = grade.modules
      .filter(({ name, lines, unchecked }) => !name.startsWith('probes/') && lines + unchecked > 0)
      .map(({ name, lines, unchecked }): Module => {
        const functions = grade.functions
          .filter(({ module }) => module === name)
          .map((each) => ({
            name: each.name,
            firstLine: each.c.firstLine,
            checked: each.lines,
            unchecked: null,
            uncheckedLines: [],
          }));
        return { name, lines: lines + unchecked, unchecked, functions };
      });
    return modules.length > 0 ? { source: 'attempt', version: grade.provenance.corpusHash, modules } : undefined;
  });
}

async function search<Part extends { version: string }>(
  attempts: string[],
  wanted: string | null,
  read: (attempt: string) => Promise<Part | undefined>,
): Promise<Part | undefined> {
  let latest: Part | undefined;
  for (const attempt of attempts) {
    const found = await read(attempt);
    if (found && found.version === (wanted ?? found.version)) return found;
    latest ??= found;
  }
  return latest;
}
