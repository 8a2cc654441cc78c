import type { Corpus } from '../../corpora/corpus.js';
import { unitsOf } from '../../graders/oracle/build.js';
import { complaintsAbout } from './c/complaints.js';
import type { Project } from './c/project.js';
import type { Rewriting, Rewritten } from './operators/operator.js';
import { Refusal } from './refusal.js';

/** Each costs a search. Any more, and the operator has misread the project. */
const MOST_REJECTED = 40;

/**
 * The rewriting without the sites that clang rejects, which are found by halving. That makes up for whatever tricks of
 * the preprocessor an operator does not see through.
 */
export async function acceptedByClang(
  { corpus: original, toolchain }: Project,
  { sites, apply }: Rewriting,
): Promise<Rewritten> {
  const rejected = new Set<number>();
  const withFirst = (count: number): Rewritten => apply((site) => site < count && !rejected.has(site));
  const complaintsIn = async (corpus: Corpus, unit: string): Promise<string[]> =>
    (await complaintsAbout(corpus, [unitLike(unit, original, corpus)], toolchain)).map(({ message }) => message);

  let searches = 0;
  let result = withFirst(sites);
  const suspects = new Set(
    (await complaintsAbout(result.corpus, unitsOf(result.corpus), toolchain)).map(({ unit }) => unit),
  );
  for (const unit of unitsOf(original).filter((each) => suspects.has(unitLike(each, original, result.corpus)))) {
    let complaints = await complaintsIn(result.corpus, unit);
    // Old C calls functions that it never declared.
    const allowed = complaints.length > 0 ? (await complaintsIn(original, unit)).length : 0;
    for (let good = 0; complaints.length > allowed; complaints = await complaintsIn(result.corpus, unit)) {
      if (searches++ === MOST_REJECTED) {
        throw new Refusal(`${unit} of ${original.name} does not compile once it is rewritten: ${complaints[0]}`);
      }
      for (let bad = sites; bad - good > 1; ) {
        const middle = Math.floor((good + bad) / 2);
        if ((await complaintsIn(withFirst(middle).corpus, unit)).length > allowed) bad = middle;
        else good = middle;
      }
      rejected.add(good);
      result = withFirst(sites);
    }
  }
  return { ...result, skipped: [...result.skipped, ...[...rejected].map(() => 'clang rejects the result')] };
}

/** A file keeps its place in the list when it gets another name. */
function unitLike(unit: string, original: Corpus, { files }: Corpus): string {
  return files[original.files.findIndex(({ path }) => path === unit)]?.path ?? unit;
}
