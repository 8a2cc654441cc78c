import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { runTool } from './run-tool.js';

/** Checks out one tag, branch or commit. A URL that is a path is relative to the corpus. */
export async function downloadFromGit(
  { url, ref }: { url: string; ref: string },
  corpusFolder: string,
  into: string,
): Promise<string> {
  const local = resolve(corpusFolder, url);
  // The hash is of the files as they were committed, whatever line ends the user prefers.
  const git = (...args: string[]): Promise<string> =>
    runTool('git', ['-c', 'core.autocrlf=false', '-c', 'core.eol=lf', ...args], into);
  await git('init', '--quiet');
  await git('fetch', '--quiet', '--depth=1', existsSync(local) ? local : url, ref);
  await git('checkout', '--quiet', 'FETCH_HEAD');
  return into;
}
