import type { Grade } from '../../graders/result.js';

/** Why the work of the optimising step was dropped. */
export function describeRestoring({ verdict, build, probes }: Grade): string {
  const failed = probes.filter(({ final, status }) => final && status !== 'passed').map(({ name }) => name);
  const cause = !build.ok ? ' (it does not build)' : failed.length > 0 ? ` (by ${failed.join(', ')})` : '';
  return `The optimised crate is ${verdict}${cause}, so the one from before that step is restored.`;
}
