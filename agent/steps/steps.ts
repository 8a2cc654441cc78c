import { type Analysis, type CFunction, callClosures, reachedBy } from '../../corpora/analysis/link.js';
import type { Corpus } from '../../corpora/corpus.js';
import { groupBy, sum } from '../../system/collections.js';

/** One module's share of the translation, and the probes that can pass once it is done. */
export type Step = { title: string; functions: CFunction[]; probes: string[] };

/** Functions that call each other, and so cannot be parted. `needs` is all else that they call, however indirectly. */
type Knot = { file: string; functions: CFunction[]; needs: string[] };

/** In lines of C with their comments. A longer file takes several steps. */
const LONGEST_STEP = 450;

/**
 * Cuts the functions that any probe can reach into steps, leaves first. Files can form cycles where functions do not,
 * so a step is a whole file where that is possible, and otherwise as much of one as has all that it calls.
 */
export function cutSteps({ probes }: Pick<Corpus, 'probes'>, analysis: Analysis): Step[] {
  const closures = callClosures(analysis);
  const isProject = new Set(analysis.functions.filter(({ role }) => role === 'project').map(({ id }) => id));
  const needsOf = (id: string): string[] => [...(closures.get(id) ?? [])].filter((each) => isProject.has(each));
  const probeNeeds = probes.map(({ name }) => ({
    name,
    needs: reachedBy(analysis, [name]).flatMap(({ id }) => (isProject.has(id) ? id : [])),
  }));
  const wanted = new Set(probeNeeds.flatMap(({ needs }) => needs));
  const knots = knotsOf(
    analysis.functions.filter(({ id }) => wanted.has(id)),
    needsOf,
  );
  const groups = leavesFirst(knots).flatMap(splitLong);

  const stepOf = new Map(groups.flatMap((group, index) => group.flatMap(idsOf).map((id) => [id, index] as const)));
  const unlockedAt = (needs: string[]): number => needs.reduce((last, id) => Math.max(last, stepOf.get(id) ?? 0), 0);
  // A corpus whose code is all macros still needs a step for its probes.
  return (groups.length > 0 ? groups : [[]]).map((group, index) => ({
    title: titleOf(group, groups),
    functions: analysis.functions.filter(({ id }) => stepOf.get(id) === index),
    probes: probeNeeds.filter(({ needs }) => unlockedAt(needs) === index).map(({ name }) => name),
  }));
}

/** With their comments. */
export function linesIn(functions: CFunction[]): number {
  return sum(functions.map(({ firstLine, lastLine }) => lastLine - firstLine + 1));
}

/** Each comes after those that it needs. */
function knotsOf(functions: CFunction[], needsOf: (id: string) => string[]): Knot[] {
  // Two functions reach the same set only if each reaches the other.
  const bySameReach = groupBy(functions, ({ id }) => needsOf(id).sort().join(' '));
  const knots = [...bySameReach.values()].map((members): Knot => {
    const ids = members.map(({ id }) => id);
    return {
      file: members[0]?.file ?? '',
      functions: members,
      needs: needsOf(ids[0] ?? '').filter((id) => !ids.includes(id)),
    };
  });
  const knotOf = new Map(knots.flatMap((knot) => idsOf(knot).map((id) => [id, knot] as const)));
  // Depth first keeps a function near the helpers that only it calls.
  const ordered = new Set<Knot>();
  const visit = (knot: Knot | undefined): void => {
    if (!knot || ordered.has(knot)) return;
    for (const id of knot.needs) visit(knotOf.get(id));
    ordered.add(knot);
  };
  knots.forEach(visit);
  return [...ordered];
}

function leavesFirst(knots: Knot[]): Knot[][] {
  const groups: Knot[][] = [];
  for (let left = knots; left.length > 0; ) {
    const fileOf = new Map(left.flatMap((knot) => idsOf(knot).map((id) => [id, knot.file] as const)));
    const options = [...groupBy(left, ({ file }) => file)].map(([file, inFile]) => {
      const ready = inFile.filter(({ needs }) => needs.every((id) => (fileOf.get(id) ?? file) === file));
      return {
        ready,
        isWhole: ready.length === inFile.length,
        depth: Math.max(...ready.map(({ needs }) => needs.length)),
      };
    });
    const whole = options.filter(({ isWhole }) => isWhole).sort((a, b) => a.depth - b.depth);
    const [{ ready: next } = { ready: left }] = [
      ...whole,
      ...options.sort((a, b) => sizeOf(b.ready) - sizeOf(a.ready)),
    ];
    groups.push(next);
    left = left.filter((knot) => !next.includes(knot));
  }
  return groups;
}

/** Into parts of about equal size. */
function splitLong(group: Knot[]): Knot[][] {
  const partSize = sizeOf(group) / Math.ceil(sizeOf(group) / LONGEST_STEP);
  let before = 0;
  const parts = groupBy(group, (knot) => {
    before += sizeOf([knot]);
    return Math.floor((before - sizeOf([knot]) / 2) / partSize);
  });
  return [...parts.values()];
}

function titleOf(group: Knot[], groups: Knot[][]): string {
  const file = group[0]?.file;
  const parts = groups.filter(([first]) => first?.file === file);
  return parts.length > 1 ? `${file}, part ${parts.indexOf(group) + 1}` : (file ?? 'probes');
}

function idsOf({ functions }: Knot): string[] {
  return functions.map(({ id }) => id);
}

function sizeOf(knots: Knot[]): number {
  return linesIn(knots.flatMap(({ functions }) => functions));
}
