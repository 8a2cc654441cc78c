import { scratchFolder, writeFiles } from '../../../system/files.js';
import { runJob } from '../../../system/sandbox.js';
import type { Toolchain } from '../../../system/toolchain.js';

/** Those of the symbols that the linker finds in the libraries which every probe is linked against. */
export async function foundInLibc({ clang, folders, sandbox }: Toolchain, symbols: string[]): Promise<Set<string>> {
  using out = scratchFolder();
  const uses = [...new Set(symbols)].map(
    (name, index) => `extern char s${index}[] __asm__("${name}"); void *u${index} = s${index};\n`,
  );
  await writeFiles(out.path, { 'uses.c': `${uses.join('')}int main(void) { return 0; }\n` });
  const { stderr } = await runJob(sandbox, {
    command: [clang, 'uses.c', '-lm', '-lpthread', '-ldl'],
    cwd: out.path,
    readable: folders,
    writable: [out.path],
  });
  const missing = [...stderr.matchAll(/undefined (?:reference to [`']|symbol: )([\w$.]+)/g)].map(([, name]) => name);
  return new Set(symbols.filter((name) => !missing.includes(name)));
}
