import { copyFile, cp, readFile, writeFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { compileObjects, type Staged } from '../../corpora/compile.js';
import { FLAVOURS, linkFlavour, unitsOf } from '../../graders/oracle/build.js';
import { InputError } from '../../system/errors.js';
import { type Scratch, scratchFolder } from '../../system/files.js';
import { hashOf, sha256 } from '../../system/hash.js';
import { type Fault, faultyText } from './faults.js';

/** A folder with one executable for each probe. `code` is the hash of the objects that they were linked from. */
export type Build = Scratch & { code: string };

export type Planted = Build & { fault: Fault };

/** `plant` gives nothing for a fault that does not build. No build outlasts the planter. */
export type Planter = Disposable & { original: Build; plant: (fault: Fault) => Promise<Planted | undefined> };

/** Debug information names the folder, and would make all objects differ. */
const FLAGS = [...FLAVOURS.plain.flags, '-g0'];

/** Compiles the C once as the plain flavour, so that a fault costs only the files that read the edited one. */
export async function startPlanter(staged: Staged): Promise<Planter> {
  const scratch = scratchFolder();
  const units = unitsOf(staged.corpus);
  const objects = await compileObjects(staged, units, [...FLAGS, '-MMD'], scratch.path);
  const reads = await Promise.all(objects.map(filesRead));

  const plant = async (fault: Fault): Promise<Planted | undefined> => {
    const { path } = fault.file;
    using root = scratchFolder();
    using out = scratchFolder();
    await cp(staged.root, root.path, { recursive: true });
    await writeFile(join(root.path, path), faultyText(fault), 'latin1');
    const affected = units.filter((_, index) => reads[index]?.includes(path));
    try {
      const changed = await compileObjects({ ...staged, root: root.path }, affected, FLAGS, out.path);
      const all = objects.map((object, index) => changed[affected.indexOf(units[index] ?? '')] ?? object);
      return { ...(await link(staged, all, scratch.path)), fault };
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
  };
  return { original: await link(staged, objects, scratch.path), plant, [Symbol.dispose]: scratch[Symbol.dispose] };
}

/** From the make rule that `-MMD` leaves beside an object. */
async function filesRead(object: string): Promise<string[]> {
  const rule = await readFile(object.replace(/\.o$/, '.d'), 'utf8');
  const words = rule.replaceAll('\\\n', ' ').match(/(?:\\.|\S)+/g) ?? [];
  return words.map((word) => posix.normalize(word.replace(/\\([ #])|\$(\$)/g, '$1$2')));
}

/** It works on copies, since linking may change an object. */
async function link(staged: Staged, shared: string[], parent: string): Promise<Build> {
  const hashes = await Promise.all(shared.map(async (object) => sha256(await readFile(object))));
  using scratch = scratchFolder();
  const copyOf = (index: number): string => join(scratch.path, `${index}.o`);
  await Promise.all(shared.map((object, index) => copyFile(object, copyOf(index))));
  const out = scratchFolder(parent);
  const objects = shared.map((_, index) => copyOf(index));
  await linkFlavour(staged, FLAVOURS.plain, { objects, folder: scratch.path }, out.path);
  return { ...out, code: hashOf(hashes) };
}
