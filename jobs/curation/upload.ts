import { join } from 'node:path';
import { MANIFEST_FILE } from '../../corpora/catalog.js';
import { type Corpus, loadCorpus } from '../../corpora/corpus.js';
import { type Manifest, readManifest } from '../../corpora/manifest.js';
import { putBlobs } from '../../store/blobs.js';
import { addCurated, type Curated } from '../../store/corpora.js';
import type { Store } from '../../store/schema.js';
import { InputError } from '../../system/errors.js';
import { type Files, scratchFolder, writeFiles } from '../../system/files.js';
import { packedFrom } from '../assignment.js';
import { findServed } from './served.js';

const LONGEST_NAME = 100;

/** Stores a curator's corpus, to be checked. The paths of `files` must be known to stay inside their folder. */
export async function addUpload(
  store: Store,
  { files, curator }: { files: Files; curator: string },
): Promise<Curated | { taken: string }> {
  const corpus = await corpusOf(files);
  const taken = { taken: corpus.name };
  const served = await findServed(store, corpus.name);
  // Submissions to a run's corpus would otherwise be graded on other C from now on.
  if (served && !(served.origin === 'run' && served.reference.hash === corpus.hash)) return taken;
  const { reference, blobs } = packedFrom({ ...corpus, folder: '' }, corpus.name);
  await putBlobs(store, blobs);
  return (await addCurated(store, { reference, curator, state: 'checking' })) ?? taken;
}

async function corpusOf(files: Files): Promise<Corpus> {
  if (!(MANIFEST_FILE in files)) {
    throw new InputError(`The files hold no ${MANIFEST_FILE}. Give each path from the corpus's own folder.`);
  }
  using scratch = scratchFolder();
  await writeFiles(scratch.path, files);
  try {
    const problem = whyUnacceptable(await readManifest(join(scratch.path, MANIFEST_FILE)));
    if (problem) throw new InputError(`${MANIFEST_FILE}: ${problem}.`);
    return await loadCorpus(scratch.path, { isOffline: true });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(error.message.replaceAll(`${scratch.path}/`, '').replaceAll(scratch.path, 'the upload'));
  }
}

/** A folder on one's own machine may point anywhere. An upload may not. Loading confines the workloads' files. */
function whyUnacceptable({ name, source, files, exclude, cflags }: Manifest): string | undefined {
  if (name.length > LONGEST_NAME) return `name must have at most ${LONGEST_NAME} characters`;
  if (source) return 'the server fetches nothing for an upload. Leave out "source", and send the C among the files';
  const pattern = [...files, ...exclude].find((each) => /\.\.|[\\\0]|(^!*|[{,(|])\//.test(each));
  if (pattern !== undefined) return `the pattern ${JSON.stringify(pattern)} may lead outside the upload`;
  const flag = cflags.find(mayLeadOutside);
  return flag && `the flag ${JSON.stringify(flag)} may lead outside the upload. Give paths as in -Iinclude/sub`;
}

/** Each flag joins a path on in its own way, so a slash is allowed only where it is plainly inside a relative path. */
function mayLeadOutside(flag: string): boolean {
  if (flag.includes('\0')) return true;
  if (flag.startsWith('-D')) return false;
  return /\.\.|^@/.test(flag) || (flag.includes('/') && !/^(-I)?[\w.][\w./+-]*$/.test(flag));
}
