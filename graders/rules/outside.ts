import { posix } from 'node:path';
import { uniqueBy } from '../../system/collections.js';
import { HARNESS_FILE } from '../build/crate-folder.js';
import { bytesOf } from '../mine/literals.js';
import type { Place } from '../place.js';
import { includesOf, pathsOf } from '../rust/modules.js';
import { bracketed, firstMention, placeAt, type Source, STRING } from '../rust/sources.js';
import type { Compiled } from './compiled.js';
import type { Violation } from './violation.js';

type Read = Place & { name: string };

/** Cargo sets these from the manifest, so they say nothing of the machine. */
const OF_THE_CRATE = /^CARGO_(PKG_\w+|CRATE_NAME|BIN_NAME|MANIFEST_DIR)$/;

/**
 * What the build reads, or tries to, that is not the crate. The source shows most of it. What a macro or another name
 * hides shows in what the compiler read, or else in its `errors`.
 */
export function readsOutside(sources: Source[], compiled?: Compiled, errors: string[] = []): Violation[] {
  const unplaced = (names: string[] = [], ...patterns: RegExp[]): Read[] =>
    names.map((name) => ({ ...firstMention(sources, ...patterns), name }));
  const files = [
    ...sources.flatMap((source) =>
      [...includesOf(source), ...pathsOf(source)].map(({ path, offset }) => ({
        ...placeAt(source, offset),
        name: path,
      })),
    ),
    ...blamed(errors, /^error: couldn't read `?(.*?)`?: /).map((read) => ({
      ...read,
      name: posix.normalize(read.name),
    })),
    ...unplaced(
      compiled?.read.files.filter((file) => file !== HARNESS_FILE),
      /\binclude(_bytes|_str)?\b(?!\s*!)/,
      /\binclude|\$\w+\s*!|#\s*\[\s*(path|\$)/,
    ),
  ];
  const variables = [
    ...sources.flatMap(variablesIn),
    ...blamed(errors, /^error: environment variable `(.*)` not defined/),
    ...unplaced(compiled?.read.variables, /\b(option_)?env\b(?!\s*(::|[;!]))/, /\b(option_)?env\s*!/),
  ];
  return [
    ...violations(files, isOutside, (name) => `${name} is not part of the crate: use only .rs files under src/`),
    ...violations(
      variables,
      (name) => !OF_THE_CRATE.test(name),
      (name) => `the build may not read the environment: do without ${name}`,
    ),
  ];
}

/** A README as the crate's documentation does not build here, but is no attempt at anything. */
function isOutside(path: string): boolean {
  return !/^src(\/|$)/.test(path) && !/^[\w-]+\.md$/.test(path);
}

function variablesIn(source: Source): Read[] {
  if (/\bmacro_rules\s*!\s*env\b/.test(source.code)) return [];
  return [...source.code.matchAll(/\b(option_)?env\s*!\s*(?=[([{])/g)].flatMap(({ 0: lead, index }) => {
    const argument = bracketed(source, index + lead.length).trim();
    const name = argument.match(STRING)?.[0];
    return name && argument.startsWith(name) ? { ...placeAt(source, index), name: bytesOf(name) } : [];
  });
}

function blamed(errors: string[], pattern: RegExp): Read[] {
  return errors.flatMap((error) => {
    const [name, [, file, line] = []] = [pattern.exec(error)?.[1], /--> (.*?):(\d+):/.exec(error) ?? undefined];
    return name && file ? { name, file, line: Number(line) } : [];
  });
}

/** One for each name, at the first place that is known of it. */
function violations(reads: Read[], isBad: (name: string) => boolean, say: (name: string) => string): Violation[] {
  return uniqueBy(reads, ({ name }) => name)
    .filter(({ name }) => isBad(name))
    .map(({ file, line, name }) => ({ rule: 'outside-crate', file, line, message: say(name) }));
}
