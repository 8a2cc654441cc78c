import { basename, dirname } from 'node:path';

const FOLDERS =
  /^(\..+|t|(unit|regress(ion)?)?[-_]?test(s|ing|suite)?([-_].*)?|.*[-_]tests?|regress|examples?|samples?|demos?|(oss-?)?fuzz.*|bench.*|docs?)$/i;

const FILES = /^tests?([-_].*)?\.[ch]$|[-_](tests?|fuzz|fuzzer|bench)\.[ch]$/i;

/** These names say as much only of a file that has a `main`. */
const PROGRAMS = /(?<!la|s|short|fas)test|example|sample|demo|fuzz(?!y)|bench|^t-|^check[-_]/i;

const BORROWED = /(^|\/)(third[-_]?party|3rd-?party|vendor|deps|external|contrib)\//i;

/** Whether this is a test, an example, a fuzzer or a benchmark, going by its path. */
export function isAuxiliary(path: string, { hasMain = false } = {}): boolean {
  const folders = dirname(path)
    .split('/')
    .filter((name) => name !== '.');
  return (
    folders.some((name) => FOLDERS.test(name)) ||
    FILES.test(basename(path)) ||
    (hasMain && PROGRAMS.test(basename(path)))
  );
}

/** Whether this is another project's code, which is kept only as far as it is needed. */
export function isBorrowed(path: string): boolean {
  return BORROWED.test(path);
}
