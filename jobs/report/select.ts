import type { Result } from '../../store/results.js';
import type { Graded, Outcome } from '../../store/scoring.js';
import { groupBy } from '../../system/collections.js';
import type { Entrant } from './entrants.js';
import { isUpTo } from './options.js';
import type { Counts, Report } from './schema.js';
import { isPredictor } from './wording/entrants.js';

/** An attempt as it stood at the report's time. For a variant, `corpus` and `version` are its original's. */
export type Attempt = {
  entrant: Entrant;
  result: Result;
  corpus: string;
  version: string;
  isVariant: boolean;
  outcome: Outcome;
  /** When it was graded on this version. */
  at: string;
  kind: keyof Counts;
};

export type Scored = Attempt & { outcome: Graded };

/** One entrant's attempts, with the scored ones apart. */
export type Entry = { entrant: Entrant; attempts: Attempt[]; originals: Scored[]; variants: Scored[] };

/** `entrants` includes those that the options leave no attempt of. */
type Selection = Pick<Report, 'outside' | 'changedCorpora'> & { entries: Entry[]; entrants: Entrant[] };

/** Decides of every attempt whether it is scored, and if not, under which reason it is counted. */
export function select(entrants: Map<Entrant, Result[]>, options: Report['options']): Selection {
  const known = [...entrants].flatMap(([entrant, own]) =>
    own.flatMap((result) => attemptOf(entrant, result, options) ?? []),
  );
  const competing = withoutReplaysAmongModels(known);
  const inWindow = withinWindow(competing, options);
  const changedCorpora = new Set(byTask(inWindow).flatMap((attempts) => markOtherVersions(attempts, options)));
  const wanted = options.onVariants ? variantsAsOriginals(inWindow) : inWindow;
  const kept = options.common ? byTask(wanted).flatMap(atCommonCorpora) : wanted;
  return {
    entrants: [...entrants.keys()],
    entries: [...groupBy(kept, ({ entrant }) => entrant)].map(([entrant, attempts]) => ({
      entrant,
      attempts,
      originals: attempts.filter(isScored).filter(({ isVariant }) => !isVariant),
      variants: attempts.filter(isScored).filter(({ isVariant }) => isVariant),
    })),
    outside: {
      plannedLater: [...entrants.values()].flat().length - known.length,
      replays: known.length - competing.length,
      notInWindow: competing.length - inWindow.length,
      onOriginals: inWindow.length - wanted.length,
      notCommon: wanted.length - kept.length,
    },
    changedCorpora: [...changedCorpora].sort(),
  };
}

export function countsOf(attempts: Attempt[]): Counts {
  const counts: Counts = { scored: 0, errored: 0, cancelled: 0, unfinished: 0, incomplete: 0, otherVersion: 0 };
  for (const { kind } of attempts) counts[kind]++;
  return counts;
}

export function latestOf(attempts: Scored[]): Scored {
  return attempts.reduce((a, b) => (b.at >= a.at ? b : a));
}

function isScored(attempt: Attempt): attempt is Scored {
  return attempt.kind === 'scored';
}

function attemptOf(entrant: Entrant, result: Result, options: Report['options']): Attempt | undefined {
  const history = result.history.filter(({ at }) => options.asOf === null || at <= options.asOf);
  const { outcome } = history.at(-1) ?? {};
  if (!outcome) return undefined;
  const { name, hash, variant } = result.corpus;
  // A later judgement does not make an old version of the corpus new.
  const since = history.findLast(
    (each, index) => index === 0 || versionOf(each.outcome) !== versionOf(history[index - 1]?.outcome),
  );
  const graded = outcome.state === 'graded' ? (outcome.originalHash ?? outcome.corpusHash) : undefined;
  return {
    ...{ entrant, result, outcome },
    corpus: variant?.of ?? name,
    version: graded ?? variant?.hash ?? hash,
    isVariant: variant !== undefined,
    at: since?.at ?? '',
    kind: kindOf(outcome, options),
  };
}

function versionOf(outcome: Outcome | undefined): string | undefined {
  return outcome?.state === 'graded' ? outcome.corpusHash : undefined;
}

function kindOf(outcome: Outcome, { includeIncomplete }: Report['options']): keyof Counts {
  if (outcome.state !== 'graded') return outcome.state;
  if (outcome.verdict === 'error') return 'errored';
  if (outcome.predictions?.asked === 0) return 'incomplete';
  return outcome.complete || includeIncomplete ? 'scored' : 'incomplete';
}

/** A recording would take a rank and points from the models. With none, as after the demo, it is all there is to show. */
function withoutReplaysAmongModels(attempts: Attempt[]): Attempt[] {
  const hasModel = attempts.some(({ entrant }) => entrant.model !== null && !isPredictor(entrant));
  return hasModel ? attempts.filter(({ entrant }) => entrant.agent !== 'replay') : attempts;
}

function withinWindow(attempts: Attempt[], { releasedFrom, releasedTo }: Report['options']): Attempt[] {
  return attempts.filter(({ result: { corpus } }) => {
    return corpus.released >= (releasedFrom ?? '') && (releasedTo === null || isUpTo(corpus.released, releasedTo));
  });
}

function byTask(attempts: Attempt[]): Attempt[][] {
  return [...groupBy(attempts, ({ entrant }) => isPredictor(entrant)).values()];
}

function variantsAsOriginals(attempts: Attempt[]): Attempt[] {
  return attempts.filter(({ isVariant }) => isVariant).map((attempt) => ({ ...attempt, isVariant: false }));
}

/** Of each corpus, the version whose original was graded last counts. Returns the corpora that have others. */
function markOtherVersions(attempts: Attempt[], { allVersions }: Report['options']): string[] {
  return [...groupBy(attempts.filter(isScored), ({ corpus }) => corpus)].flatMap(([corpus, own]) => {
    const originals = own.filter(({ isVariant }) => !isVariant);
    const latest = latestOf(originals.length > 0 ? originals : own);
    const others = own.filter(({ version }) => version !== latest.version);
    if (!allVersions) for (const attempt of others) attempt.kind = 'otherVersion';
    return others.length > 0 ? [corpus] : [];
  });
}

/** An entrant with nothing scored has no say. */
function atCommonCorpora(attempts: Attempt[]): Attempt[] {
  const scored = attempts.filter((attempt) => isScored(attempt) && !attempt.isVariant);
  const sets = [...groupBy(scored, ({ entrant }) => entrant).values()].map(
    (own) => new Set(own.map(({ corpus }) => corpus)),
  );
  return attempts.filter(({ corpus }) => sets.every((corpora) => corpora.has(corpus)));
}
