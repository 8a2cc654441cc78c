import { setImmediate as letOthersRun } from 'node:timers/promises';
import { structuredPatch } from 'diff';
import { getBlob } from '../../store/blobs.js';
import type { Store } from '../../store/schema.js';
import { readCrate } from './crate.js';
import type { Diff } from './schema.js';

type FileDiff = Diff['files'][number];
type Hunk = FileDiff['hunks'][number];

/** The search for the shortest diff takes time by the square of its length. */
const MOST_EDITS = 600;
const MOST_CHARACTERS = 300_000;

/** What the snapshot that stood at an event changed in the one before it. */
export async function readDiff(store: Store, attempt: string, at?: number): Promise<Diff> {
  const { sequence, files: after } = await readCrate(store, attempt, at);
  const { files: before } = await readCrate(store, attempt, (sequence ?? 0) - 1);
  const textOf = async (hash?: string): Promise<string> => (hash ? (await getBlob(store, hash)).toString() : '');
  const room = { characters: MOST_CHARACTERS };
  const files: FileDiff[] = [];
  for (const path of Object.keys({ ...before, ...after }).sort()) {
    if (before[path] === after[path]) continue;
    const hunks = hunksOf(await textOf(before[path]), await textOf(after[path]));
    const countOf = (sign: string): number =>
      hunks.flatMap(({ lines }) => lines.filter((line) => line[0] === sign)).length;
    const change = !before[path] ? 'added' : after[path] ? 'changed' : 'deleted';
    files.push({ path, change, added: countOf('+'), removed: countOf('-'), ...within(room, hunks) });
    await letOthersRun();
  }
  return { files };
}

function hunksOf(before: string, after: string): Hunk[] {
  const patch = structuredPatch('', '', before, after, '', '', { context: 3, maxEditLength: MOST_EDITS });
  if (!patch) return [{ oldStart: 1, newStart: 1, lines: [...signed('-', before), ...signed('+', after)] }];
  // A backslash begins the note that a file ends without a newline.
  return patch.hunks.map(({ oldStart, newStart, lines }) => ({
    oldStart,
    newStart,
    lines: lines.filter((line) => line[0] !== '\\'),
  }));
}

function signed(sign: string, text: string): string[] {
  return text === ''
    ? []
    : text
        .replace(/\n$/, '')
        .split('\n')
        .map((line) => sign + line);
}

/** The first lines, for as long as there is room. They use it up. */
function within(room: { characters: number }, hunks: Hunk[]): Pick<FileDiff, 'hunks' | 'isCut'> {
  const fits = ({ length }: string): boolean => {
    room.characters -= length;
    return room.characters >= 0;
  };
  const kept = hunks.map((hunk) => ({ ...hunk, lines: hunk.lines.filter(fits) }));
  return { hunks: kept.filter(({ lines }) => lines.length > 0), isCut: hunks.length > 0 && room.characters < 0 };
}
