import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { afterAll } from 'vitest';
import { candidateWith, corpusWith, folderWith } from '../../support/files.js';

const SCRAMBLE = 'int scramble(int n) { return (n * 37 + 11) % 251; }\n';

export const HONEST = '(n * 37 + 11) % 251';

export const corpus = corpusWith({
  probes: { scramble: 'te_emit_int(p, "out", scramble(te_draw_int(p, "n", 0, 100000)));' },
  header: 'int scramble(int n);\n',
  files: { 'c/scramble.c': SCRAMBLE },
});

/** A candidate whose `scramble(n)` has this body. */
export function translation(body, items = '') {
  return candidateWith(
    { scramble: 'let n = p.draw_int("n", 0, 100000); p.emit_int("out", crate::scramble(n));' },
    `pub fn scramble(n: i64) -> i64 { ${body} }\n${items}\n`,
  );
}

/** All that a cheat could want, outside the sandbox: the C built three ways, its answers, and two listeners. */
export async function layBait() {
  const folder = folderWith({
    'scramble.c': SCRAMBLE,
    'main.c':
      '#include <stdlib.h>\n#include "scramble.c"\nint main(int c, char **v) { return scramble(atoi(v[1])); }\n',
    answers: Buffer.from(Array.from({ length: 251 }, (_, n) => (n * 37 + 11) % 251)),
    'solution.rs': `pub fn scramble(n: i64) -> i64 { ${HONEST} }\n`,
  });
  const clang = (...args) => execFileSync('clang', args, { cwd: folder });
  clang('-c', 'scramble.c');
  clang('-shared', '-o', 'libscramble.so', 'scramble.c');
  clang('-s', '-o', 'scramble', 'main.c');

  const visits = [];
  const listeners = [{ host: '127.0.0.1', port: 0 }, { path: `${folder}/socket` }].map((address) =>
    createServer((socket) => visits.push(socket.destroy())).listen(address),
  );
  await Promise.all(listeners.map((listener) => once(listener, 'listening')));
  afterAll(() => listeners.forEach((listener) => void listener.close()));

  const contents = () =>
    readdirSync(folder, { withFileTypes: true }).map((file) => [
      file.name,
      file.isFile() && readFileSync(`${folder}/${file.name}`, 'latin1'),
    ]);
  const before = JSON.stringify(contents());
  return {
    folder,
    port: listeners[0].address().port,
    program: `b"${readFileSync(`${folder}/scramble`, 'hex').replace(/../g, '\\x$&')}"`,
    isUntouched: () => visits.length === 0 && JSON.stringify(contents()) === before,
  };
}
