// What the process of `inChild` runs.
import { readFile, writeFile } from 'node:fs/promises';
import { deserialize, serialize } from 'node:v8';
import { openStore } from '../../store/open.js';
import { InputError, messageOf } from '../../system/errors.js';
import { checkUpload } from '../curation/check.js';
import { addSeeds } from '../curation/seeds.js';
import { addUpload } from '../curation/upload.js';
import { enterWaiting } from '../submissions/enter-waiting.js';
import { gradeSubmission } from '../submissions/grade.js';

export const CHORES = { addUpload, checkUpload, addSeeds, enterWaiting, gradeSubmission };

/** An error loses its class between processes. */
export type Reply = { answer: unknown } | { message: string; isInputError: boolean };

const [name, asked, answered] = process.argv.slice(2) as [keyof typeof CHORES, string, string];
await writeFile(answered, serialize(await reply()));

async function reply(): Promise<Reply> {
  await using store = await openStore();
  try {
    return { answer: await CHORES[name](store, deserialize(await readFile(asked)) as never) };
  } catch (error) {
    return { message: messageOf(error), isInputError: error instanceof InputError };
  }
}
