import type { Model } from '../../agent/model/model.js';
import { INSTRUCTION_FILE } from '../../corpora/corpus.js';
import type { Machinery, OnActivity } from '../../graders/grader.js';
import { EvaluatorError, InputError } from '../../system/errors.js';
import { scratchFolder } from '../../system/files.js';
import { indent } from '../../system/text.js';
import { effectOf, UNPROBEABLE } from './api/effects.js';
import { type ProjectFunction, readFunctions } from './api/functions.js';
import { probeByRule } from './by-rule.js';
import { corpusFiles, type Draft, requireFreeFolder, writeCorpus } from './corpus-folder.js';
import { startDraft } from './draft.js';
import { writeInstruction } from './instruction.js';
import { type Author, authorOf } from './model/ask.js';
import { probeByModel } from './model/rounds.js';
import { openOrigin } from './origin.js';
import { type Reasons, withProbes } from './probes.js';
import { type Added, reportOf } from './report.js';
import type { Wanted } from './sources/choose.js';
import { findSources, listReasons } from './sources/sources.js';
import { stageDraft } from './staging.js';
import { keepFit } from './vet.js';

export type AddOptions = Wanted & {
  out: string;
  ref?: string;
  name?: string;
  model?: Model & { name: string };
  /** How often the model is asked about each file. */
  rounds: number;
  onActivity?: OnActivity;
};

/** Makes a corpus of a C project. Nothing is written until it has passed its check. */
export async function addCorpus(source: string, options: AddOptions, machinery: Machinery): Promise<Added> {
  const { out, model, rounds, onActivity } = options;
  requireFreeFolder(out);
  using checkout = scratchFolder();
  onActivity?.('opening the project');
  const origin = await openOrigin(source, options.ref, checkout.path);
  const sources = await findSources(origin.folder, machinery.toolchain, { ...options, only: origin.only });
  const draft = await startDraft(origin, sources, options.name);

  onActivity?.('reading the signatures');
  const staged = await stageDraft(draft, machinery.toolchain);
  const all = await readFunctions(staged);
  const byRule = await probeByRule(draft, { targets: targetsAmong(all, options.function), all }, machinery, onActivity);
  const { reasons, owed: targets } = byRule;
  let { made, vetted } = await keepFit(draft, byRule, machinery, onActivity);

  const { corpus } = staged;
  const author = model && authorOf(model, onActivity);
  if (author) {
    const commission = { draft, corpus, author, rounds, machinery, onActivity };
    const more = await probeByModel(commission, targets, { made, checks: vetted ? [vetted] : [], reasons });
    if (more.length > made.length)
      ({ made, vetted } = await keepFit(draft, { made: more, reasons }, machinery, onActivity));
  }
  if (!vetted) throw nothingProbed(draft, reasons, author);

  onActivity?.('writing the instruction');
  const instruction = await writeInstruction(corpus, made, options.function, author);
  writeCorpus(out, { ...corpusFiles(withProbes(draft, made)), [INSTRUCTION_FILE]: instruction });
  const use = model && author ? { name: model.name, calls: author.calls, failure: author.failure ?? null } : null;
  return reportOf({ draft, targets, made, reasons, vetted }, { out, model: use });
}

function targetsAmong(all: ProjectFunction[], only: string | undefined): ProjectFunction[] {
  if (only === undefined) return all.filter(({ name, isPublic }) => isPublic || name === 'main');
  const named = all.filter(({ name }) => name === only);
  const target = named.find(({ isPublic }) => isPublic) ?? named[0];
  if (!target) throw new InputError(`"${only}" is not a function that this project compiles.`);
  return [target];
}

function nothingProbed({ name, sources }: Draft, reasons: Reasons, author: Author | undefined): Error {
  if (author?.failure)
    return new EvaluatorError(
      `No function of ${name} can be probed by rule, and the model failed:\n${indent(author.failure)}`,
    );
  const details = [
    ...listReasons([...reasons].map(([target, reason]) => `${target.name}: ${reason}`)),
    ...(reasons.size === 0 ? ['It defines no public function.'] : []),
    ...listReasons(sources.leftOut.map(({ file, reason }) => `${file} is left out: ${reason}`)),
    ...sources.notes,
  ];
  const mayHelp = !author && [...reasons.keys()].some((target) => !effectOf(target, UNPROBEABLE));
  const advice = mayHelp ? ['A model can write probes that no rule can: add --model NAME.'] : [];
  return new InputError([`Nothing in ${name} can be probed.`, ...details.map(indent), ...advice].join('\n'));
}
