import { setImmediate as letOthersRun } from 'node:timers/promises';
import { shuffled } from '../../scores/random.js';
import { addBattle, type TranslationBattle } from '../../store/battles.js';
import type { Store } from '../../store/schema.js';
import { NotFoundError } from '../../system/errors.js';
import { type Excerpt, functionPairs } from '../function-pairs.js';
import { blankingNames, withoutSignature } from './anonymous.js';
import { readContenders } from './contenders.js';
import { matchups } from './matchups.js';

type Translated = { function: string; c: Excerpt; rust: string };

/** Stores a new battle: one C function, and the Rust that two entrants wrote for it. */
export async function drawTranslations(store: Store, corpus?: string): Promise<TranslationBattle> {
  const contenders = (await readContenders(store)).filter((each) => corpus === undefined || each.corpus === corpus);
  const known = new Map<string, Map<string, Translated>>();
  for (const [left, right] of matchups(contenders, Math.random)) {
    for (const { attempt } of [left, right]) known.set(attempt, known.get(attempt) ?? (await workOf(store, attempt)));
    for (const [place, { rust, ...ofC }] of shuffled([...(known.get(left.attempt) ?? [])], Math.random)) {
      const other = known.get(right.attempt)?.get(place)?.rust;
      if (other === undefined || other.replace(/\s/g, '') === rust.replace(/\s/g, '')) continue;
      const sides = { left: left.attempt, right: right.attempt };
      const blank = blankingNames([left.model, right.model], ofC.c.text);
      const shown = { ...ofC, rust: { left: withoutSignature(rust, blank), right: withoutSignature(other, blank) } };
      return await addBattle<TranslationBattle>(store, { kind: 'translations', corpus: left.corpus, sides, ...shown });
    }
    await letOthersRun();
  }
  const where = corpus === undefined ? 'one corpus' : JSON.stringify(corpus);
  throw new NotFoundError(
    known.size > 0
      ? `The entrants that solved ${where} wrote the same Rust for each function, so there is nothing to vote on.`
      : `No two entrants have solved ${where}. Run two models on it first.`,
  );
}

/** By their places in the C. A probe is our test and not the project, and an inlined function has no Rust to show. */
async function workOf(store: Store, attempt: string): Promise<Map<string, Translated>> {
  return new Map(
    (await functionPairs(store, attempt)).flatMap(({ module, name, c, rust }) =>
      rust && !module.startsWith('probes/')
        ? [[`${module}:${c.firstLine}:${name}`, { function: name, c, rust: dedented(rust.text) }] as const]
        : [],
    ),
  );
}

/** A method stands further in than a function. */
function dedented(text: string): string {
  return text.replace(new RegExp(`^${/^[ \t]*/.exec(text)?.[0]}`, 'gm'), '');
}
