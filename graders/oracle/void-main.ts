import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { clang, type Staged } from '../../corpora/compile.js';
import { isProgram } from '../../corpora/corpus.js';

/** Such a program's exit status is whatever a register last held, which no translation should have to match. */
export async function hasVoidMain(staged: Staged, folder: string): Promise<boolean> {
  const suspects = staged.corpus.files.filter(
    ({ path, content }) => path.endsWith('.c') && /\bvoid\s+main\b/.test(content.toString('latin1')),
  );
  const code = join(folder, 'main.ll');
  for (const { path } of isProgram(staged.corpus) ? suspects : []) {
    // The text may lie in a comment, or in a branch of an #if that is not taken.
    await clang(staged, { subject: path, args: ['-S', '-emit-llvm', path, '-o', code], flags: [], out: folder });
    if (/^define .*\bvoid @main\(/m.test(await readFile(code, 'latin1'))) return true;
  }
  return false;
}
