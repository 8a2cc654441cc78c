import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export const fixture = (name) => join(import.meta.dirname, '../fixtures', name);

/** A new folder with these files, removed when the tests end. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(process.env.TEST_ROOT, 'files-'));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** A corpus whose probes are all final. Each is given as its function's body, and sees `c/project.h`. */
export function corpusWith({
  probes,
  header = '',
  files = {},
  yaml = '',
  count = 2000,
  settings = (_name) => `inputs: ${count}`,
}) {
  const includes = ['assert', 'math', 'stdio', 'stdlib', 'string', 'unistd'].map((name) => `#include <${name}.h>\n`);
  const probeFiles = Object.entries(probes).map(([name, body]) => [
    `probes/${name}.c`,
    `${includes.join('')}#include "te_probe.h"\n#include "project.h"\nvoid probe_${name}(te_probe *p) {\n${body}\n}\n`,
  ]);
  const listed = Object.keys(probes).map((name) => `  ${name}: { final: true, ${settings(name)} }\n`);
  return folderWith({
    'corpus.yaml': `name: project\nreleased: 2026-01-01\nfiles: [c/*]\n${yaml}\nprobes:\n${listed.join('')}`,
    'c/project.h': header,
    ...files,
    ...Object.fromEntries(probeFiles),
  });
}

/** A candidate whose probes are given as their functions' bodies. */
export function candidateWith(probes, library = '') {
  const functions = Object.entries(probes).map(([name, body]) => `pub fn ${name}(p: &mut Probe) {\n${body}\n}\n`);
  return {
    'src/lib.rs': `pub mod probes;\n${library}`,
    'src/probes.rs': `use te_probe::Probe;\n${functions.join('')}`,
  };
}
