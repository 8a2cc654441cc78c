import { isDeepStrictEqual } from 'node:util';
import { conditionsOf } from '../../agent/conditions.js';
import { behaviourOf } from '../../agent/model/endpoint.js';
import { modelOf } from '../../agent/settings.js';
import { type AttemptRow, attemptsOf, type Planned } from '../../store/attempts.js';
import { standingOf } from '../../store/claims.js';
import type { Assignment } from '../../store/events.js';
import { readAssignment } from '../../store/log.js';
import type { Store } from '../../store/schema.js';
import { InputError } from '../../system/errors.js';
import type { Reopening } from '../reopen.js';

export type Match = {
  /** Planned, and not in the run yet. */
  missing: Planned[];
  found: Reopening[];
  /** In the run, and no longer planned. */
  dropped: AttemptRow[];
};

/** Compares a batch with what its run holds. It refuses one whose results would not be comparable with those. */
export async function matchWithRun(store: Store, run: string, planned: Planned[]): Promise<Match> {
  const rows = new Map((await attemptsOf(store, run)).map((row) => [placeOf(row), row]));
  const [missing, found]: [Planned[], Reopening[]] = [[], []];
  for (const each of planned) {
    const { assignment: wanted, repeat } = each;
    const { corpus, settings } = wanted;
    const place = placeOf({ corpus: corpus.name, agent: settings.agent, model: modelOf(settings), repeat });
    const row = rows.get(place);
    rows.delete(place);
    if (row) found.push({ row, stored: await readAssignment(store, row.id), wanted });
    else missing.push(each);
  }
  for (const each of found) if (await isSettled(store, each.row)) requireSameConditions(each);
  return { missing, found, dropped: [...rows.values()] };
}

/** Whether it would keep the conditions that it has. Any other attempt simply gets the new ones. */
async function isSettled(store: Store, { id, state, has_begun, worker }: AttemptRow): Promise<boolean> {
  return has_begun === 1 || state === 'cancelled' || (worker !== null && (await standingOf(store, id)).isHeld);
}

function placeOf({ corpus, agent, model, repeat }: Pick<AttemptRow, 'corpus' | 'agent' | 'model' | 'repeat'>): string {
  return JSON.stringify([corpus, agent, model, repeat]);
}

function requireSameConditions({ row: { id, corpus, agent, model }, stored, wanted }: Reopening): void {
  const [before, now] = [namedConditionsOf(stored), namedConditionsOf(wanted)];
  const changed = Object.keys(now).find((name) => !isDeepStrictEqual(asStored(before[name]), asStored(now[name])));
  if (changed === undefined) return;
  throw new InputError(
    `The batch has changed ${changed} since ${id} (${model ?? agent} on ${corpus}) began, so the results would not be comparable. Change it back, or give the batch a new name.`,
  );
}

/** All that can change a result, by what to call it. */
function namedConditionsOf({ corpus, settings, recording, inputs, judge }: Assignment): Record<string, unknown> {
  const { limits, behaviour, command, optimise, questions } = conditionsOf(settings);
  return {
    'the content of the corpus': corpus.hash,
    'the count of inputs': inputs,
    'the recording': recording,
    'the limits': limits,
    "the model's settings": behaviour,
    'the command': command,
    'whether to optimise': optimise,
    'the count of questions': questions,
    'the judge': judge && behaviourOf(judge),
  };
}

function asStored(value: unknown): unknown {
  return JSON.parse(JSON.stringify(value ?? null));
}
