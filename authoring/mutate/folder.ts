import { posix } from 'node:path';
import { escapePath } from 'tinyglobby';
import { type Document, isMap, isPair, isScalar, visit } from 'yaml';
import { MANIFEST_FILE, manifestPath } from '../../corpora/catalog.js';
import { byPath, type Corpus, INSTRUCTION_FILE } from '../../corpora/corpus.js';
import { InputError } from '../../system/errors.js';
import { type Files, readFiles } from '../../system/files.js';
import { knownSpelling } from '../../system/nearest.js';
import { isNamed } from '../../system/saved-file.js';
import { readSavedText } from '../../system/saved-text.js';
import { parseYaml } from '../../system/yaml-document.js';
import { tokenize } from './c/tokens.js';

type VariantCorpus = Corpus & Required<Pick<Corpus, 'variant'>>;

/** These speak of the original's text, and would be wrong about a variant's. */
const STALE = ['equivalent.yaml', 'replay.jsonl'];

const NOTICES_FILE = 'NOTICES';
const NOTICE = /copyright|licen[cs]e|public domain/i;

/** All in the corpus's folder that no operator rewrites: corpus.yaml, seeds, a licence, and whatever else it holds. */
export async function readBelongings({ name, folder, files, seeds }: Corpus): Promise<Files> {
  if (!folder) throw new InputError(`${name} was uploaded, and a variant is made from a folder. Name its folder.`);
  const rewritten = files.map(({ path }) => escapePath(path));
  const found = await readFiles(folder, ['**'], [...rewritten, '**/{target,node_modules}/**']);
  const ours = [MANIFEST_FILE, INSTRUCTION_FILE, 'seeds', ...STALE];
  const others = Object.entries(found).filter(
    ([path]) => !ours.some((each) => isNamed(path.replace(/\/.*/s, ''), each)),
  );
  // A curator's seeds are in no folder.
  const seedFiles = seeds.map(({ path, content }) => [path, Buffer.from(content)]);
  const manifest = Buffer.from(readSavedText(manifestPath(folder)));
  return { ...Object.fromEntries([...others, ...seedFiles]), [MANIFEST_FILE]: manifest };
}

/** The files of a corpus folder that needs nothing else: it has the C in it, wherever the original's came from. */
export function variantFiles(original: Corpus, variant: VariantCorpus, belongings: Files): Files<string | Buffer> {
  const manifest = parseYaml(String(belongings[MANIFEST_FILE]), MANIFEST_FILE);
  describeVariant(manifest, variant);
  const data = keepWorkloadData(manifest, original);
  const notices = noticesIn(original);
  return {
    ...(notices.length > 0 && { [NOTICES_FILE]: notices }),
    ...belongings,
    ...data,
    ...byPath(variant.files),
    ...(variant.instruction && { [INSTRUCTION_FILE]: `${variant.instruction}\n` }),
    [MANIFEST_FILE]: manifest.toString({ lineWidth: 120 }),
  };
}

/** Keys that say nothing of the C's text stay as they are. */
function describeVariant(manifest: Document, { name, variant, files, cflags }: VariantCorpus): void {
  const project = files.filter(({ role }) => role === 'project');
  // Files are named from the folder that all the listed ones share, which include/ need not lie in.
  const below = project.filter((file) => file.name !== file.path);
  const listed = (below.length > 0 ? below : project).map(({ path }) => escapePath(path));
  const changed = { name, variant: { ...variant, seed: String(variant.seed) }, files: listed, cflags };
  for (const { key } of isMap(manifest.contents) ? manifest.contents.items : []) {
    if (!isScalar(key)) continue;
    key.value = knownSpelling(String(key.value), [...Object.keys(changed), 'source', 'exclude']) ?? key.value;
  }
  for (const [key, value] of Object.entries(changed))
    manifest.set(key, manifest.createNode(value, { flow: key === 'cflags' }));
  for (const key of ['source', 'exclude', ...(cflags.length === 0 ? ['cflags'] : [])]) manifest.delete(key);
}

/** A workload may take the project's own text as its data, and must go on taking the same. This gives the copies. */
function keepWorkloadData(manifest: Document, { files }: Corpus): Files {
  const copies: Record<string, Buffer> = {};
  visit(manifest, {
    Scalar(key, scalar, ancestors) {
      const keys = ancestors.flatMap((node) => (isPair(node) ? String(node.key).toLowerCase() : []));
      if (key === 'key' || keys[0] !== 'workloads' || keys.at(-1) !== 'file') return;
      const named = posix.normalize(String(scalar.value));
      const file = files.find(({ path }) => path === named) ?? files.find(({ name }) => name === named);
      if (!file) return;
      scalar.value = `workloads/${file.path}.txt`;
      copies[`workloads/${file.path}.txt`] = file.saved ?? file.content;
    },
  });
  return copies;
}

/** Most licences ask that these stay with the code, word for word. */
function noticesIn({ files }: Corpus): Buffer {
  const comments = files.flatMap(({ content }) => {
    const tokens = tokenize(content.toString('latin1')).filter(({ kind }) => kind !== 'newline');
    // A notice may be many comments in a row.
    const marked = tokens.map((token) => (token.kind === 'comment' ? `${token.text}\n` : '\0'));
    return marked.join('').split(/\0+/);
  });
  const notices = new Set(comments.filter((text) => NOTICE.test(text)));
  return Buffer.from([...notices].join('\n'), 'latin1');
}
