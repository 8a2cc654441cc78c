import { posix } from 'node:path';
import type { CFile, Corpus } from '../corpora/corpus.js';
import { CRATE_ROOT, MOST_CHARACTERS, MOST_FILES, TOO_LARGE } from '../graders/candidate.js';
import { sum } from '../system/collections.js';
import type { Files } from '../system/files.js';
import { decodeSource } from '../system/text.js';
import type { Log } from './log.js';
import { prompt } from './prompts.js';

/** A mistake of the agent's, which it is told so that it can mend it. */
export class ToolError extends Error {}

const WRITABLE = /^src\/([\w-]{1,80}\/){0,8}[\w-]{1,80}\.rs$/;

/** The files that a model may read. They live in memory, so no path can lead anywhere else. */
export class WorkspaceView {
  readonly #current: () => Files<string>;

  constructor(current: () => Files<string>) {
    this.#current = current;
  }

  files(): [path: string, content: string][] {
    return Object.entries(this.#current()).sort(([a], [b]) => a.localeCompare(b, 'en'));
  }

  read(path: string): string {
    const [, content] = this.files().find(([each]) => each === posix.normalize(path)) ?? [];
    if (content === undefined) throw new ToolError(`There is no file ${path}. list_files shows what there is.`);
    return content;
  }
}

/** The files that an agent sees, of which it may change its crate. */
export class Workspace extends WorkspaceView {
  readonly #log: Log;

  constructor(corpus: Corpus, log: Log, readOnly: Files<string> = {}) {
    const given = { ...taskFiles(corpus), ...readOnly };
    super(() => ({ ...log.crate, ...given }));
    this.#log = log;
  }

  write(path: string, content: string): void {
    const crate = { ...this.#log.crate, [writable(path)]: content.toWellFormed() };
    const contents = Object.values(crate);
    if (contents.length > MOST_FILES || sum(contents.map(({ length }) => length)) > MOST_CHARACTERS) {
      throw new ToolError(TOO_LARGE);
    }
    this.#log.note({ type: 'snapshot', files: crate });
  }

  delete(path: string): void {
    this.read(path);
    const { [writable(path)]: _deleted, ...rest } = this.#log.crate;
    this.#log.note({ type: 'snapshot', files: rest });
  }
}

/** All that a translator is given. */
export function taskFiles(corpus: Corpus): Files<string> {
  return { ...filesOf(corpus), 'te_probe.rs': prompt('te_probe.rs.txt') };
}

/** The C and the probes, by their paths in a workspace. */
export function filesOf(corpus: Corpus): Files<string> {
  return Object.fromEntries(corpus.files.map((file) => [workspacePath(file), textOf(file)]));
}

export function workspacePath({ name, role }: Pick<CFile, 'name' | 'role'>): string {
  return role === 'project' ? `c/${name}` : name;
}

export function textOf(file: CFile): string {
  return decodeSource(file.content).replaceAll('\r\n', '\n');
}

function writable(path: string): string {
  const normal = posix.normalize(path);
  if (WRITABLE.test(normal)) return normal;
  throw new ToolError(`${path} cannot be changed. Only .rs files under src/ can, such as ${CRATE_ROOT}.`);
}
