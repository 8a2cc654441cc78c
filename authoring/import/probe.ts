import type { Draft } from '../add/corpus-folder.js';
import type { Vector } from './vectors.js';

const PROBE = 'run';
const INPUTS = 200_000;

/**
 * The probe, with a seed for each vector. A seed fills one draw, so that draw holds the arguments and the input
 * together: a vector is then in the pool just as it is, and its mutants keep what belongs together.
 */
export function probeFor(vectors: Vector[]): Pick<Draft, 'probes' | 'extras'> {
  const seeds = vectors.map((vector) => [`seeds/${PROBE}/vector/${vector.name}.txt`, seedOf(vector)] as const);
  const most = (sizes: number[], least: number): number => sizes.reduce((a, b) => Math.max(a, b), least);
  const longest = most(
    seeds.map(([, seed]) => 2 * seed.length),
    4096,
  );
  const mostArguments = most(
    vectors.map(({ argv }) => argv.length + 1),
    1,
  );
  return {
    probes: [
      { name: PROBE, code: codeOf(longest, mostArguments), final: true, program: true, stderr: true, inputs: INPUTS },
    ],
    extras: Object.fromEntries(seeds),
  };
}

function seedOf({ argv, stdin }: Vector): Buffer {
  const words = argv.map((word) => (/^[^\s"\\]+$/.test(word) ? word : `"${word.replace(/["\\]/g, '\\$&')}"`));
  return Buffer.from(`${words.join(' ')}\n${stdin}`);
}

function codeOf(longest: number, mostArguments: number): string {
  return String.raw`#include "te_probe.h"

#define LONGEST ${longest}
#define MOST_ARGUMENTS ${mostArguments}

/* The first line holds the arguments, and the rest is the input. Quotes and backslashes work as in a shell. */
static void invoke(te_probe *p, te_bytes vector) {
  static char word[LONGEST + 1];
  size_t at = 0;
  while (at < vector.len && vector.data[at] != '\n') {
    if (vector.data[at] == ' ') {
      at++;
      continue;
    }
    size_t len = 0;
    for (int quoted = 0; at < vector.len; at++) {
      char byte = (char)vector.data[at];
      if (!quoted && (byte == ' ' || byte == '\n')) break;
      if (byte == '"') quoted = !quoted;
      else word[len++] = byte == '\\' && at + 1 < vector.len ? (char)vector.data[++at] : byte;
    }
    word[len] = '\0';
    te_arg(p, word);
  }
  if (at < vector.len) te_stdin(p, vector.data + at + 1, vector.len - at - 1);
}

/* The seeds are the case's vectors. Other inputs mostly draw their parts one by one. */
void probe_${PROBE}(te_probe *p) {
  if (te_draw_int(p, "form", 0, 3) == 0) {
    invoke(p, te_draw_bytes(p, "vector", LONGEST));
    return;
  }
  for (int64_t count = te_draw_int(p, "arguments", 0, MOST_ARGUMENTS); count > 0; count--) {
    te_arg(p, te_draw_text(p, "argument", 256));
  }
  te_bytes input = te_draw_bytes(p, "stdin", LONGEST);
  te_stdin(p, input.data, input.len);
}
`;
}
