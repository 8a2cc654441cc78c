import type { Corpus } from '../../corpora/corpus.js';
import { sum } from '../../system/collections.js';
import { hashOf } from '../../system/hash.js';
import { decodeSource, paragraphs } from '../../system/text.js';
import { type Excerpt, excerptOf, sizeOf, take } from './excerpts.js';
import { JUDGE_PROMPTS } from './prompts.js';

/** One request to the judge, and the Rust that is `left` for later ones. */
export type Part = { system: string; text: string; marker: string; files: string[]; left: Excerpt[] };

const { prompt } = JUDGE_PROMPTS;

const MARKER_LENGTH = 16;

/** The characters of a request that are not files. */
const OWN_WORDS = prompt('system.md', { marker: '' }).length + 800;

/** With less than this for files, nothing can be judged. */
const LEAST_ROOM = 2000;

/** The C that is too long is chosen in stretches of at most this share of its room. */
const STRETCH = 0.25;

/** The next part of the `unread` Rust that fits in so many characters, if any can. The C may take up to half of them. */
export function nextPart(corpus: Corpus, unread: Excerpt[], characters: number, isFirst: boolean): Part | undefined {
  const room = characters - OWN_WORDS;
  if (room < LEAST_ROOM) return undefined;
  const allC = corpus.files.map(({ name, role, content }) =>
    excerptOf(role === 'probe' ? name : `c/${name}`, decodeSource(content)),
  );
  const { taken: rust, left } = take(unread, room - Math.min(sum(allC.map(sizeOf)), room / 2));
  const roomForC = room - sum(rust.map(sizeOf));
  const hasAllC = sum(allC.map(sizeOf)) <= roomForC;
  const c = hasAllC ? allC : closestTo(rust, allC, roomForC);

  // A text cannot hold its own hash. Unlike a random marker, it leaves the votes one prompt, which a server can cache.
  const marker = hashOf([c, rust]).slice(0, MARKER_LENGTH);
  const text = paragraphs(
    '# The C and its probes',
    !hasAllC && prompt('part-of-c.md'),
    ...c.map((excerpt) => fenced(excerpt, marker)),
    '# The Rust',
    (!isFirst || left.length > 0) && prompt('part-of-rust.md'),
    ...rust.map((excerpt) => fenced(excerpt, marker)),
    prompt('question.md', { marker }),
  );
  return { system: prompt('system.md', { marker }), text, marker, files: rust.map(({ file }) => file), left };
}

/** The probes, in up to a third of the room, and the project in the rest. Each is ranked by the words that it shares. */
function closestTo(rust: Excerpt[], c: Excerpt[], room: number): Excerpt[] {
  const wanted = new Set(rust.flatMap(wordsOf));
  const stretches = c.flatMap((file) => stretchesOf(file, room * STRETCH));
  const ranked = stretches
    .map((stretch) => {
      const words = wordsOf(stretch);
      return { stretch, closeness: words.filter((word) => wanted.has(word)).length / Math.sqrt(words.length + 1) };
    })
    .sort((a, b) => b.closeness - a.closeness);

  const chosen = new Set<Excerpt>();
  let used = 0;
  const fill = (folder: string, limit: number): void => {
    for (const { stretch } of ranked) {
      if (chosen.has(stretch) || !stretch.file.startsWith(folder) || used + sizeOf(stretch) > limit) continue;
      chosen.add(stretch);
      used += sizeOf(stretch);
    }
  };
  fill('probes/', room / 3);
  fill('c/', room);
  fill('probes/', room);
  return stretches.filter((stretch) => chosen.has(stretch));
}

function stretchesOf(file: Excerpt, room: number): Excerpt[] {
  const stretches: Excerpt[] = [];
  for (let unread = [file]; unread.length > 0; ) {
    const { taken, left } = take(unread, room);
    stretches.push(...taken);
    unread = left;
  }
  return stretches;
}

/** Names are split, since `ZopfliLz77Store` and `lz77_store` are one thing. */
function wordsOf({ file, text }: Excerpt): string[] {
  const words = `${file} ${text}`.match(/[A-Z]?[a-z\d]{2,}|[A-Z\d]{2,}/g) ?? [];
  return [...new Set(words.map((word) => word.toLowerCase()))];
}

function fenced({ file, text, line }: Excerpt, marker: string): string {
  const lines = text.replace(/\n$/, '').split('\n');
  const numbered = lines.map((each, index) => `${line + index}|${each}`);
  const whole = [`=== ${marker} begin ${JSON.stringify(file)}`, ...numbered, `=== ${marker} end`].join('\n');
  // Some servers take `<|im_end|>` and the like in a message for the end of the message.
  return whole.replace(/<(?=[|｜][^\s<>]+[|｜]>)/g, '< ').toWellFormed();
}
