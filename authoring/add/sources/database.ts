import { dirname, isAbsolute, join, resolve } from 'node:path';
import { z } from 'zod';
import { groupBy } from '../../../system/collections.js';
import { withoutMark } from '../../../system/saved-text.js';
import { type CompileCommand, commandsIn, shellWords } from './commands.js';
import { type Copy, pathWithin, readCopied } from './copy.js';

const databaseSchema = z.array(
  z.object({
    directory: z.string().default('.'),
    file: z.string(),
    command: z.string().default(''),
    arguments: z.array(z.string()).optional(),
  }),
);

/** The commands of the compile_commands.json at this path of the copy, or nothing if it is not one. */
export function readDatabase(copy: Copy, path: string): CompileCommand[] | undefined {
  const entries = parse(withoutMark(readCopied(copy, path) ?? Buffer.alloc(0)).toString())?.map((entry) => {
    const bases = isAbsolute(entry.directory) ? ['/'] : [join(copy.root, dirname(path)), copy.root];
    const folders = bases.map((base) => resolve(base, entry.directory));
    const directory = folders.find((folder) => readCopied(copy, resolve(folder, entry.file))) ?? folders[0] ?? '';
    return { ...entry, directory };
  });
  if (!entries) return undefined;
  const files = entries.map(({ directory, file }) => resolve(directory, file));
  const roots = [copy.root, copy.origin, formerRoot(copy, files)];

  return entries.flatMap(({ directory, file, command, arguments: args = shellWords(command) }) => {
    const place = (path: string): string => {
      const full = resolve(directory, path);
      const inside = roots.map((root) => pathWithin(root, full)).find((way) => way !== undefined);
      return inside === undefined ? full : join(copy.root, inside);
    };
    return commandsIn(copy, [...args.filter((arg) => !/^[^-].*\.c$/.test(arg)), file], place);
  });
}

function parse(text: string): z.infer<typeof databaseSchema> | undefined {
  try {
    return databaseSchema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** Where the project lay when the database was written: the folder that explains most of its files. */
function formerRoot({ paths, origin }: Copy, files: string[]): string {
  const roots = files.flatMap((file) =>
    paths.filter((path) => file.endsWith(`/${path}`)).map((path) => file.slice(0, -path.length)),
  );
  const [[root] = [origin]] = [...groupBy(roots, (each) => each)].sort(
    ([a, ofA], [b, ofB]) => ofB.length - ofA.length || a.length - b.length,
  );
  return root;
}
