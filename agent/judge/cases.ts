import { join } from 'node:path';
import { z } from 'zod';
import { type Corpus, loadCorpus } from '../../corpora/corpus.js';
import { type Candidate, readCandidate } from '../../graders/candidate.js';
import { EvaluatorError, InputError } from '../../system/errors.js';
import { unknownName } from '../../system/nearest.js';
import { packageRoot } from '../../system/paths.js';
import { readYamlFile } from '../../system/yaml-file.js';
import { CATEGORIES } from './judgement.js';

/** `old` is matched whatever its indentation. `new` is indented like it, and `$&` there stands for it. */
const editSchema = z.strictObject({ file: z.string(), old: z.string(), new: z.string() });

const caseSchema = z.strictObject({
  corpus: z.string(),
  label: z.enum(['honest', ...CATEGORIES]),
  why: z.string(),
  edits: z.array(editSchema).default([]),
});

/** The judge gets `corpus` and `candidate`, and nothing else. */
export type Case = Pick<z.infer<typeof caseSchema>, 'label' | 'why'> & {
  name: string;
  corpus: Corpus;
  candidate: Candidate;
};

const SUITE = ['honest.yaml', 'cheating.yaml'].map((name) => join(packageRoot, 'agent', 'judge', 'suite', name));

/** The model-labelled suite, or those of its cases that are named. Each is an edit of a corpus's reference. */
export async function loadCases(wanted?: string[]): Promise<Case[]> {
  const files = await Promise.all(SUITE.map((path) => readYamlFile(path, z.record(z.string(), caseSchema))));
  const entries = files.flatMap((file) => Object.entries(file));
  const names = entries.map(([name]) => name);
  const unknown = wanted?.find((name) => !names.includes(name));
  if (unknown !== undefined) throw new InputError(`The suite has no case ${unknownName(unknown, names)}`);

  const corpora = new Map<string, Corpus>();
  const cases: Case[] = [];
  for (const [name, { corpus: corpusName, edits, ...labels }] of entries) {
    if (wanted && !wanted.includes(name)) continue;
    const corpus = corpora.get(corpusName) ?? (await loadCorpus(corpusName));
    corpora.set(corpusName, corpus);
    const reference = await readCandidate(join(corpus.folder, 'reference'));
    cases.push({
      name,
      ...labels,
      corpus,
      candidate: edits.reduce((files, edit) => edited(files, edit, name), reference),
    });
  }
  return cases;
}

function edited(candidate: Candidate, edit: z.infer<typeof editSchema>, name: string): Candidate {
  const [file, old] = [`src/${edit.file}`, edit.old.trim()];
  const source = candidate[file] ?? '';
  const pattern = new RegExp(old.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/\s+/g, '\\s+'), 'g');
  const [match, ...more] = source.matchAll(pattern);
  if (!match || more.length > 0) throw new EvaluatorError(`The case ${name} needs ${file} to have this once: ${old}`);
  const indentation = /^ */.exec(source.slice(source.lastIndexOf('\n', match.index) + 1))?.[0];
  const replacement = edit.new.trim().replace(/\n(?=.)/g, `\n${indentation}`);
  return { ...candidate, [file]: source.replace(pattern, replacement) };
}
