import type { OnActivity } from '../../graders/grader.js';
import { gradeSchema } from '../../graders/result.js';
import type { Outcome } from '../../scores/predict/prediction.js';
import { readLatest } from '../../store/latest.js';
import type { Result } from '../../store/results.js';
import type { Store } from '../../store/schema.js';
import { groupBy } from '../../system/collections.js';
import type { Toolchain } from '../../system/toolchain.js';
import type { Scored } from '../report/select.js';
import { gradedCorpusOf } from '../stored-corpus.js';
import { type FunctionGrades, gradedFunctions, type Weighed } from './functions.js';
import { familyOf, haveSameCode, type Named } from './kin.js';

/** `results` are every entrant's. */
export type Archive = { store: Store; results: Result[]; toolchain: Toolchain; onActivity: OnActivity };

export type Source = { name: string; attempts: number; functions: (Weighed & Outcome)[] };

/** Why scored attempts are not used, with how many. */
export type Unused = {
  /** At the target, or a version, copy or variant of it. */
  sameAsTarget: number;
  /** At a copy or variant of a corpus that is used. */
  sameAsSource: number;
};

export type Target = Named & { functions: Weighed[] };

/** The attempts at one version of one corpus. */
type Group = Named & { attempts: Scored[] };

/** Corpora that are independent of each other and of the target: one from each family. */
export async function chooseSources(
  archive: Archive,
  attempts: Scored[],
  target?: Target,
): Promise<{ sources: Source[]; unused: Unused }> {
  const known = archive.results.map(({ corpus }) => corpus);
  const isOfTarget = target ? familyOf(target, known) : () => false;
  const unused: Unused = { sameAsTarget: 0, sameAsSource: 0 };
  const chosen: { source: Source; isKin: (other: Named) => boolean }[] = [];

  const take = async (group: Group): Promise<keyof Unused | undefined> => {
    if (isOfTarget(group)) return 'sameAsTarget';
    if (chosen.some(({ isKin }) => isKin(group))) return 'sameAsSource';
    const source = await readSource(archive, group);
    if (target && haveSameCode(source.functions, target.functions)) return 'sameAsTarget';
    if (chosen.some((each) => haveSameCode(source.functions, each.source.functions))) return 'sameAsSource';
    chosen.push({ source, isKin: familyOf(group, known) });
    return undefined;
  };
  for (const group of bestFirst(groupsOf(attempts), target)) {
    const reason = await take(group);
    if (reason) unused[reason] += group.attempts.length;
  }
  return { sources: chosen.map(({ source }) => source).sort((a, b) => (a.name < b.name ? -1 : 1)), unused };
}

/** An attempt's grade for the verdict is its last. */
export async function readGrade(store: Store, { id }: Result): Promise<FunctionGrades> {
  const { grade } = (await readLatest(store, id, 'grade')) as { grade: unknown };
  return gradeSchema.pick({ verdict: true, functions: true }).parse(grade);
}

function groupsOf(attempts: Scored[]): Group[] {
  return [...groupBy(attempts, ({ outcome }) => outcome.corpusHash ?? '')].map(([hash, own]) => {
    const { name, variant } = (own[0] as Scored).result.corpus;
    return { name, hash, variant, attempts: own };
  });
}

/** Those rewritten as the target was, then originals, then those with the most attempts. */
function bestFirst(groups: Group[], target: Named | undefined): Group[] {
  const operatorsOf = (corpus?: Named): string => corpus?.variant?.operators.toSorted().join() ?? '';
  const rankOf = (group: Group): number => (operatorsOf(group) === operatorsOf(target) ? 0 : group.variant ? 2 : 1);
  return groups.toSorted((a, b) => rankOf(a) - rankOf(b) || b.attempts.length - a.attempts.length);
}

async function readSource(archive: Archive, { name, attempts }: Group): Promise<Source> {
  archive.onActivity(`reading the C of ${name}`);
  const corpus = await gradedCorpusOf(archive.store, (attempts[0] as Scored).result.id);
  const grades: FunctionGrades[] = [];
  for (const { result } of attempts) grades.push(await readGrade(archive.store, result));
  return { name, attempts: attempts.length, functions: await gradedFunctions(corpus, grades, archive.toolchain) };
}
