import { escapePath } from 'tinyglobby';
import { isCollection, parseDocument } from 'yaml';
import { MANIFEST_FILE } from '../../corpora/catalog.js';
import { byPath, type Corpus, INSTRUCTION_FILE } from '../../corpora/corpus.js';
import { type Files, readFiles } from '../../system/files.js';

/** These speak of the original's text, and would be wrong about a variant's. */
const STALE = ['equivalent.yaml', 'replay.jsonl'];

/** All in the corpus's folder that no operator rewrites: corpus.yaml, seeds, a licence, and whatever else it holds. */
export function readBelongings({ folder, files }: Corpus): Promise<Files> {
  const rewritten = [INSTRUCTION_FILE, ...files.map(({ path }) => escapePath(path))];
  return readFiles(folder, ['**'], [...rewritten, ...STALE, '**/target/**']);
}

/** The files of a corpus folder that needs nothing else: it has the C in it, wherever the original's came from. */
export function variantFiles(_original: Corpus, variant: Corpus, belongings: Files): Files<string | Buffer> {
  return {
    ...belongings,
    ...byPath(variant.files),
    ...(variant.instruction && { [INSTRUCTION_FILE]: `${variant.instruction}\n` }),
    [MANIFEST_FILE]: manifestOf(variant, String(belongings[MANIFEST_FILE])),
  };
}

function manifestOf({ name, variant, files, cflags }: Corpus, originals: string): string {
  const manifest = parseDocument(originals.replace(/\r\n?/g, '\n'), { schema: 'failsafe', merge: true });
  const project = files.filter(({ role }) => role === 'project');
  // Files are named from the folder that all the listed ones share, which include/ need not lie in.
  const below = project.filter((file) => file.name !== file.path);
  const listed = (below.length > 0 ? below : project).map(({ path }) => escapePath(path));
  const changed = { name, variant: variant && { ...variant, seed: String(variant.seed) }, files: listed, cflags };
  for (const [key, value] of Object.entries(changed)) {
    const node = manifest.createNode(value);
    if (isCollection(node)) node.flow = Array.isArray(value);
    manifest.set(key, node);
  }
  for (const key of ['source', 'exclude', ...(cflags.length === 0 ? ['cflags'] : [])]) manifest.delete(key);
  return manifest.toString({ lineWidth: 120 });
}
