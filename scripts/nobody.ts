import { chownSync } from 'node:fs';
import { isRoot } from '../system/install-plan.js';

const NOBODY = 65_534;

/** What runs a program in this folder as a user who is not root. Root gives the folder away for that. */
export function unprivilegedIn(folder: string): { cwd: string; uid?: number; gid?: number } {
  if (!isRoot()) return { cwd: folder };
  chownSync(folder, NOBODY, NOBODY);
  return { cwd: folder, uid: NOBODY, gid: NOBODY };
}
