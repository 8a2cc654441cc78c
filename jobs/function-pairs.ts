import { z } from 'zod';
import type { Span } from '../corpora/analysis/syntax.js';
import { gradeSchema } from '../graders/result.js';
import { readGraded } from '../store/log.js';
import type { Store } from '../store/schema.js';
import { decodeSource } from '../system/text.js';
import { gradedCorpusOf } from './stored-corpus.js';

export const excerptSchema = z
  .object({ file: z.string(), firstLine: z.int(), text: z.string() })
  .meta({ id: 'Excerpt' });

/** `rust` is null where the function has no counterpart, as when it was inlined. */
export const functionPairSchema = gradeSchema.shape.functions.element.extend({
  c: excerptSchema,
  rust: excerptSchema.nullable(),
});

export type Excerpt = z.infer<typeof excerptSchema>;
export type FunctionPair = z.infer<typeof functionPairSchema>;

/** Each C function in scope beside its Rust, as an attempt's last grade found them. It needs nothing but the store. */
export async function functionPairs(store: Store, attempt: string): Promise<FunctionPair[]> {
  const graded = await readGraded(store, attempt);
  if (!graded) return [];
  const corpus = await gradedCorpusOf(store, attempt);
  const ofC = excerptsOf(corpus.files.map(({ name, content }) => [name, decodeSource(content)]));
  const ofRust = excerptsOf(Object.entries(graded.files));
  return graded.grade.functions.map(({ c, rust, ...rest }) => ({
    ...rest,
    c: ofC(rest.module, c),
    rust: rust && ofRust(rust.file, rust),
  }));
}

function excerptsOf(files: [name: string, text: string][]): (file: string, span: Span) => Excerpt {
  const lines = new Map(files.map(([name, text]) => [name, text.split(/\r?\n/)]));
  return (file, { firstLine, lastLine }) => ({
    file,
    firstLine,
    text: (lines.get(file) ?? []).slice(firstLine - 1, lastLine).join('\n'),
  });
}
