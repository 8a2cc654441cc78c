import { type CFunction, reachedBy } from '../../corpora/analysis/link.js';
import type { Span } from '../../corpora/analysis/syntax.js';
import { type Corpus, probeFile } from '../../corpora/corpus.js';
import type { Candidate } from '../../graders/candidate.js';
import type { Grader } from '../../graders/grader.js';
import { outline } from '../../graders/rust/outline.js';
import { groupBy } from '../../system/collections.js';
import type { EventOf } from '../events.js';
import { prompt } from '../prompts.js';
import { textOf, workspacePath } from '../workspace.js';
import type { Step } from './steps.js';

type Project = Pick<Grader, 'corpus' | 'analysis'>;
type Passage = Span & { file: string };

export type Opening = Omit<EventOf<'step'>, 'type'>;

export function stepOpening(project: Project, step: Step, steps: Step[], crate: Candidate): Opening {
  const { corpus, analysis } = project;
  const position = steps.indexOf(step);
  const [earlier, later] = [steps.slice(0, position), steps.slice(position + 1)];
  const uses = new Set(step.functions.flatMap((each) => each.uses));
  const declarations = analysis.declarations.filter((_, index) => uses.has(index));
  const restOfFile = later.flatMap(({ functions }) => functions).filter(({ file }) => file === step.functions[0]?.file);
  const heading = { number: position + 1, total: steps.length, title: step.title };
  const brief = prompt('step-brief.md', {
    ...heading,
    functions: step.functions.map((each) => `- ${each.name}: ${placeOf(corpus, each)}`).join('\n'),
    probes: step.probes.map(probeFile).join(', ') || 'none yet',
  });
  const whole = prompt('step.md', {
    ...heading,
    functions: namesOf(step.functions) || 'none but the probes',
    restOfFile: restOfFile.length > 0 ? ` Later steps add ${namesOf(restOfFile)} from the same file.` : '',
    code: quote(corpus, step.functions),
    declarations: quote(corpus, declarations) || 'None.',
    outline: outlineOf(crate),
    probes: step.probes.length > 0 ? probesPrompt(project, step, earlier, uses) : noProbesPrompt(project, step, later),
  });
  return { title: step.title, prompt: whole, brief };
}

export function repairOpening(report: string, crate: Candidate): Opening {
  return {
    title: 'repair',
    prompt: prompt('repair.md', { report, outline: outlineOf(crate) }),
    brief: prompt('repair-brief.md'),
  };
}

/** Each probe's file, and what else it needs that has not been shown: shared code, types and macros. */
function probesPrompt({ corpus, analysis }: Project, step: Step, earlier: Step[], shown: Set<number>): string {
  const probeCode = reachedBy(analysis, step.probes).filter(({ role }) => role === 'probe');
  const seen = reachedBy(
    analysis,
    earlier.flatMap(({ probes }) => probes),
  );
  const known = probeCode.filter((each) => seen.includes(each));
  const functions = probeCode.filter((each) => !seen.includes(each));
  const uses = new Set(functions.flatMap((each) => each.uses));
  const declarations = analysis.declarations.filter((_, index) => uses.has(index) && !shown.has(index));
  const wholeFiles = step.probes.map((probe) => ({ file: probeFile(probe), firstLine: 1, lastLine: Infinity }));
  const labelled = corpus.probes
    .filter(({ name }) => step.probes.includes(name))
    .map(({ name, final, program }) => {
      const notes = [final && 'final', program && 'of the program, so it needs only `src/main.rs`'].filter(Boolean);
      return notes.length > 0 ? `${name} (${notes.join(', ')})` : name;
    });
  return prompt('step-probes.md', {
    names: labelled.join(', '),
    known: known.length > 0 ? ` They share ${namesOf(known)} with the probes of earlier steps.` : '',
    code: quote(corpus, [...wholeFiles, ...functions, ...declarations]),
  });
}

function noProbesPrompt({ analysis }: Project, step: Step, later: Step[]): string {
  const testsThisStep = (probe: string): boolean =>
    reachedBy(analysis, [probe]).some((each) => step.functions.includes(each));
  const first = later.map(({ probes }) => probes.filter(testsThisStep)).find((probes) => probes.length > 0);
  return prompt('step-no-probes.md', { names: first?.join(', ') ?? '' });
}

function namesOf(functions: CFunction[]): string {
  return functions.map(({ name }) => name).join(', ');
}

function placeOf(corpus: Corpus, { file: name, firstLine, lastLine }: Passage): string {
  const file = corpus.files.find((each) => each.name === name);
  return `${file ? workspacePath(file) : name}, lines ${firstLine} to ${lastLine}`;
}

/** One block for each file, with each line at most once. */
export function quote(corpus: Corpus, passages: Passage[]): string {
  const blocks = [...groupBy(passages, ({ file }) => file)].flatMap(([name, spans]) => {
    const file = corpus.files.find((each) => each.name === name);
    if (!file) return [];
    const isQuoted = (line: number): boolean =>
      spans.some(({ firstLine, lastLine }) => firstLine <= line && line <= lastLine);
    const lines = textOf(file)
      .split('\n')
      .flatMap((text, index) => (isQuoted(index + 1) ? [text] : isQuoted(index) ? [''] : []));
    return fenced(workspacePath(file), 'c', lines.join('\n'));
  });
  return blocks.join('\n\n');
}

export function outlineOf(crate: Candidate): string {
  const blocks = Object.entries(crate).map(([path, source]) =>
    source.trim() === '' ? `\`${path}\` is empty.` : fenced(path, 'rust', outline(source)),
  );
  return blocks.join('\n\n');
}

function fenced(path: string, language: string, code: string): string {
  const fence = code.includes('```') ? '````' : '```';
  return `\`${path}\`\n${fence}${language}\n${code.trim()}\n${fence}`;
}
