import { execa } from 'execa';
import { packageRoot } from '../../system/paths.js';
import type { Row } from './measure.js';

/** The tests that `npm test` leaves out for their length. They have no ratios, and only pass or fail. */
export async function longTests(): Promise<Row[]> {
  await execa('vitest', ['run', '--tagsFilter', 'long'], { cwd: packageRoot, preferLocal: true, stdio: 'inherit' });
  return [];
}
