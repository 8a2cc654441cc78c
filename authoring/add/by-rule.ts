import type { Machinery, OnActivity } from '../../graders/grader.js';
import type { ProjectFunction } from './api/functions.js';
import type { Draft } from './corpus-folder.js';
import { bundle, bundleInto } from './plain/arrange.js';
import { probePlainly } from './plain/plain.js';
import type { Made, Reasons } from './probes.js';
import { probeProgram } from './program/program.js';

/** The probes that need no model: one of the program, and those of plain signatures. `owed` should have a final one. */
export async function probeByRule(
  draft: Draft,
  { targets, all }: { targets: ProjectFunction[]; all: ProjectFunction[] },
  machinery: Machinery,
  onActivity?: OnActivity,
): Promise<{ made: Made[]; reasons: Reasons; owed: ProjectFunction[] }> {
  const main = targets.find(({ name }) => name === 'main');
  const { fitted, reasons } = await probePlainly(
    draft,
    { targets: targets.filter((each) => each !== main), all },
    machinery,
    onActivity,
  );
  const programs: Made[] = [];
  if (main) {
    onActivity?.('trying ways to run the program');
    const program = await probeProgram(draft, main, machinery);
    if (typeof program === 'string') reasons.set(main, program);
    else programs.push(program);
  }
  // What only the program calls is its insides, which a translation is free to restructure.
  const isOwed = (target: ProjectFunction): boolean =>
    programs.length === 0 ||
    target === main ||
    target.isDeclared ||
    !main?.reaches.some(({ name }) => name === target.name);
  const made = bundleInto(
    programs,
    bundle(fitted, ({ target }) => isOwed(target)),
  );
  return { made, reasons, owed: targets.filter(isOwed) };
}
