import type { CFunction } from '../../corpora/analysis/link.js';
import { groupBy, reachable, sum } from '../../system/collections.js';
import type { Candidate } from '../candidate.js';
import type { Place } from '../place.js';
import type { Grade, Progress } from '../result.js';
import { functionsOf, qualifiedName, type RustFunction } from '../rust/functions.js';
import { findCounterparts } from './counterparts.js';
import type { Scope } from './scope.js';
import { taintedBy } from './taint.js';

/** What is known of a candidate. `compiled` is what survived the salvage, with its lines where they were. */
export type Evidence = { candidate: Candidate; compiled: Candidate; unsafe: Place[]; passed: Set<string> };

/** Lines in scope, and how many of them count for each fraction. */
type Counts = Progress & { lines: number };

/** The four fractions: overall, for each module and for each function. */
export function measureProgress(
  project: string,
  scope: Scope,
  evidence: Evidence,
): Pick<Grade, 'progress' | 'lines' | 'modules' | 'functions'> {
  const cFunctions = scope.map((entry) => entry.function);
  const counterparts = findCounterparts(project, cFunctions, functionsOf(evidence.candidate));
  const compiled = functionsOf(evidence.compiled);
  const survivors = survivorsOf(counterparts, compiled);
  const isSafe = safetyOf(cFunctions, survivors, taintedBy(evidence.unsafe, compiled, [...survivors.values()]));
  const passes = (probe: string): boolean => evidence.passed.has(probe);

  const measured = scope.map(({ function: c, lines, unchecked }) => {
    const counterpart = counterparts.get(c.id);
    const passing = lines.filter(({ narrowest, finals }) => passes(narrowest) || finals.every(passes)).length;
    // Passing implies the other two, so a helper that was inlined loses nothing.
    const translated = counterpart && !counterpart.isStub ? lines.length : passing;
    const compiling = survivors.has(c.id) ? lines.length : passing;
    return {
      c,
      counterpart,
      unchecked,
      lines: lines.length,
      translated,
      compiling,
      passing,
      safe: isSafe(c) ? passing : 0,
    };
  });

  const total = (group: typeof measured, key: 'lines' | 'unchecked'): number => sum(group.map((each) => each[key]));
  return {
    progress: fractionsOf(measured),
    lines: { inScope: total(measured, 'lines'), unchecked: total(measured, 'unchecked') },
    modules: [...groupBy(measured, ({ c }) => c.file)].map(([name, group]) => {
      const lines = total(group, 'lines');
      return { name, lines, unchecked: total(group, 'unchecked'), progress: lines > 0 ? fractionsOf(group) : null };
    }),
    functions: measured
      .filter(({ lines }) => lines > 0)
      .map(({ c, counterpart: rust, ...counts }) => ({
        name: c.name,
        module: c.file,
        lines: counts.lines,
        counterpart: rust ? qualifiedName(rust) : null,
        progress: fractionsOf([counts]),
        c: { firstLine: c.firstLine, lastLine: c.lastLine },
        rust: rust ? { file: rust.file, firstLine: rust.firstLine, lastLine: rust.lastLine } : null,
      })),
  };
}

function fractionsOf(counts: Counts[]): Progress {
  const lines = Math.max(1, sum(counts.map((each) => each.lines)));
  const share = (key: keyof Progress): number => sum(counts.map((each) => each[key])) / lines;
  return {
    translated: share('translated'),
    compiling: share('compiling'),
    passing: share('passing'),
    safe: share('safe'),
  };
}

function survivorsOf(counterparts: Map<string, RustFunction>, compiled: RustFunction[]): Map<string, RustFunction> {
  const keyOf = ({ file, firstLine, name }: RustFunction): string => `${file}:${firstLine}:${name}`;
  const whole = new Map(compiled.filter(({ isStub }) => !isStub).map((each) => [keyOf(each), each]));
  return new Map(
    [...counterparts].flatMap(([id, counterpart]): [string, RustFunction][] => {
      const survivor = whole.get(keyOf(counterpart));
      return survivor ? [[id, survivor]] : [];
    }),
  );
}

/** A function with no counterpart lives on in its callers' counterparts, and is as safe as they are. */
function safetyOf(
  cFunctions: CFunction[],
  survivors: Map<string, RustFunction>,
  tainted: Set<RustFunction> | 'all',
): (c: CFunction) => boolean {
  if (tainted === 'all') return () => false;
  if (tainted.size === 0) return () => true;
  const callersOf = (c: CFunction): CFunction[] => cFunctions.filter(({ calls }) => calls.includes(c.id));
  return (c) => {
    const hosts = reachable([c], (each) => (survivors.has(each.id) ? [] : callersOf(each)));
    const counterparts = [...hosts].flatMap(({ id }) => survivors.get(id) ?? []);
    return counterparts.length > 0 && !counterparts.some((each) => tainted.has(each));
  };
}
