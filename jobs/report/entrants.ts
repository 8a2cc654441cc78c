import { conditionsOf } from '../../agent/conditions.js';
import { type AgentSettings, modelOf, nameOf } from '../../agent/settings.js';
import type { Result } from '../../store/results.js';
import { groupBy } from '../../system/collections.js';
import { InputError } from '../../system/errors.js';
import { unknownName } from '../../system/nearest.js';
import { dateOf, type ReportOptions } from './options.js';
import type { Report } from './schema.js';

export type Entrant = Omit<Report['entrants'][number], 'originals' | 'variants'>;

/**
 * Each entrant's results. Where one name has several settings, they are `NAME#1`, `NAME#2`, in order of appearance. A false
 * start does not rename the only one that was ever graded.
 */
export function byEntrant(results: Result[], { cutoffs = [], corpus }: ReportOptions = {}): Map<Entrant, Result[]> {
  const entrants = new Map<Entrant, Result[]>();
  for (const [name, named] of groupBy(results, ({ settings }) => nameOf(settings))) {
    const alike = [...groupBy(named, ({ settings }) => JSON.stringify(flatConditionsOf(settings))).values()];
    const graded = alike.filter((own) => own.some(wasGraded));
    const [plain, rival] = graded.length > 0 ? graded : alike;
    for (const [index, own] of alike.entries()) {
      const wanted = own.filter((result) => corpus === undefined || result.corpus.name === corpus);
      entrants.set(entrantOf(own === plain && !rival ? name : `${name}#${index + 1}`, own), wanted);
    }
  }
  for (const [name, cutoff] of cutoffs) {
    const { date } = dateOf(cutoff, 'year');
    const all = [...entrants.keys()];
    const meant = all.filter((entrant) => entrant.name === name || entrant.model === name);
    for (const entrant of meant.length > 0 ? meant : [findEntrant(all, name)]) entrant.cutoff = date;
  }
  return entrants;
}

/** By its name, or by its model's where that is clear. */
export function findEntrant(entrants: Entrant[], wanted: string): Entrant {
  const named = entrants.filter(({ name }) => name === wanted);
  const meant = named.length > 0 ? named : entrants.filter(({ model, agent }) => (model ?? agent) === wanted);
  const namesOf = (some: Entrant[]): string[] => some.map(({ name }) => name);
  const [only, ...others] = meant;
  if (!only) throw new InputError(`These runs have no entrant ${unknownName(wanted, namesOf(entrants))}`);
  if (others.length > 0) throw new InputError(`"${wanted}" could be any of ${namesOf(meant).join(', ')}. Name one.`);
  return only;
}

function wasGraded({ history }: Result): boolean {
  return history.some(({ outcome }) => outcome.state === 'graded' && outcome.verdict !== 'error');
}

function entrantOf(name: string, results: Result[]): Entrant {
  const { settings } = results[0] as Result;
  const endpoints = results.flatMap((each) => ('endpoint' in each.settings ? each.settings.endpoint : []));
  return {
    name,
    agent: settings.agent,
    model: modelOf(settings),
    settings: flatConditionsOf(settings),
    servers: new Set(endpoints.map(({ baseUrl }) => baseUrl)).size,
    cutoff: endpoints.findLast(({ cutoff }) => cutoff)?.cutoff ?? null,
  };
}

/** What can change a result, as flat text in one order. */
export function flatConditionsOf(settings: AgentSettings): Record<string, string> {
  const { behaviour, ...rest } = conditionsOf(settings);
  const recording = 'recording' in settings ? settings.recording : undefined;
  const conditions = { agent: settings.agent, ...behaviour, ...rest, recording };
  return Object.fromEntries(flattened(conditions, '').sort(([a], [b]) => (a < b ? -1 : 1)));
}

function flattened(value: unknown, path: string): [string, string][] {
  if (value === undefined) return [];
  if (typeof value !== 'object' || value === null) return [[path, String(value)]];
  return Object.entries(value).flatMap(([key, inner]) => flattened(inner, path ? `${path}.${key}` : key));
}
