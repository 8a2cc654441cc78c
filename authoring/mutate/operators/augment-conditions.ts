import type { Project } from '../c/project.js';
import { codeAndMacros, inside, type Run } from '../c/source.js';
import { pick, type Random } from '../random.js';
import { insertion, type Rewriting, type Site, STRINGIFIED, siteBySite, withoutProbes } from './operator.js';

/**
 * True for all `0 < a < b < 200`. They hold only constants: a variable might be uninitialised, volatile or a NaN, and
 * a branch that the compiler could drop before must still be dropped.
 */
const TAUTOLOGIES: ((a: number, b: number) => string)[] = [
  (a, b) => `${a} < ${b}`,
  (a, b) => `${b} > ${a} || ${b} < ${a}`,
  (a, b) => `!(${a} >= ${b})`,
  (a, b) => `${a} + ${b} != ${b}`,
  (a, b) => `${a} * ${b} % ${a} == 0`,
  (a, b) => `(${a} | ${b}) >= ${a}`,
  (a, b) => `(${a} & ${b}) <= ${b}`,
  (a, b) => `(${a} ^ ${b}) != 0`,
  (a, b) => `${b} / ${a} > 0`,
  (a, b) => `${a} == ${b} || ${a} != ${b}`,
  (a, b) => `(${b} << 1) > ${a}`,
  (a, b) => `sizeof(char) * ${a} < ${b}`,
];

/** `if (c)` becomes `if ((c) && (T))`, also in macros. */
export function augmentConditions(project: Project, random: Random): Rewriting {
  const sitesIn = (run: Run): Site[] =>
    run.tokens.flatMap((token, at): Site[] => {
      if (token.text !== 'if') return [];
      if (project.spelling.stringified.has(token)) return [STRINGIFIED];
      const [open, close] = [run.tokens[at + 1], run.tokens[run.partners.get(at + 1) ?? -1]];
      if (open?.text !== '(' || !close) return ['a macro holds its brackets'];
      if (open.branch !== close.branch) return ['an #if divides it'];
      // The standard allows it only as the whole condition, or compared with a constant.
      if (inside(run, at + 1).some(({ text }) => /^(_|sig)?setjmp$/.test(text))) return ['it calls setjmp'];
      const least = random(1, 99);
      const tautology = pick(random, TAUTOLOGIES)(least, least + random(1, 100));
      return [[insertion(open.end, '('), insertion(close.start, `) && (${tautology})`)]];
    });
  return siteBySite(project, withoutProbes(project), (source) => codeAndMacros(source).flatMap(sitesIn));
}
