import { callClosures } from '../../corpora/analysis/link.js';
import type { Span } from '../../corpora/analysis/syntax.js';
import { type Corpus, probeFile } from '../../corpora/corpus.js';
import type { Candidate } from '../../graders/candidate.js';
import type { Grader } from '../../graders/grader.js';
import { outline } from '../../graders/rust/outline.js';
import { groupBy } from '../../system/collections.js';
import { prompt } from '../prompts.js';
import { textOf, workspacePath } from '../workspace.js';
import type { Step } from './steps.js';

type Project = Pick<Grader, 'corpus' | 'analysis'>;
type Passage = Span & { file: string };

export function systemPrompt(corpus: Corpus): string {
  return prompt('system.md', { project: corpus.name, api: prompt('te_probe.rs.txt') });
}

export function stepPrompt(project: Project, step: Step, steps: Step[], crate: Candidate): string {
  const { corpus, analysis } = project;
  const uses = new Set(step.functions.flatMap((each) => each.uses));
  return prompt('step.md', {
    number: steps.indexOf(step) + 1,
    total: steps.length,
    title: step.title,
    functions: step.functions.map(({ name }) => name).join(', ') || 'none but the probes',
    code: quote(corpus, step.functions),
    declarations:
      quote(
        corpus,
        analysis.declarations.filter((_, index) => uses.has(index)),
      ) || 'None.',
    outline: outlineOf(crate),
    probes: step.probes.length > 0 ? probesPrompt(project, step, uses) : prompt('step-no-probes.md'),
  });
}

export function repairPrompt(report: string, crate: Candidate): string {
  return prompt('repair.md', { report, outline: outlineOf(crate) });
}

/** Each probe's file, and what else it needs that this step has not shown: shared code, types and macros. */
function probesPrompt({ corpus, analysis }: Project, step: Step, shown: Set<number>): string {
  const closures = callClosures(analysis);
  const files = step.probes.map(probeFile);
  const reached = new Set(
    analysis.functions.filter(({ file }) => files.includes(file)).flatMap(({ id }) => [...(closures.get(id) ?? [])]),
  );
  const functions = analysis.functions.filter(({ id, role }) => role === 'probe' && reached.has(id));
  const uses = new Set(functions.flatMap((each) => each.uses));
  const declarations = analysis.declarations.filter((_, index) => uses.has(index) && !shown.has(index));
  const wholeFiles = files.map((file) => ({ file, firstLine: 1, lastLine: Infinity }));
  const isFinal = (name: string): boolean => corpus.probes.some((probe) => probe.name === name && probe.final);
  return prompt('step-probes.md', {
    names: step.probes.map((name) => (isFinal(name) ? `${name} (final)` : name)).join(', '),
    code: quote(corpus, [...wholeFiles, ...functions, ...declarations]),
  });
}

/** One block for each file, with each line at most once. */
function quote(corpus: Corpus, passages: Passage[]): string {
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

function outlineOf(crate: Candidate): string {
  const blocks = Object.entries(crate).map(([path, source]) =>
    source.trim() === '' ? `\`${path}\` is empty.` : fenced(path, 'rust', outline(source)),
  );
  return blocks.join('\n\n');
}

function fenced(path: string, language: string, code: string): string {
  const fence = code.includes('```') ? '````' : '```';
  return `\`${path}\`\n${fence}${language}\n${code.trim()}\n${fence}`;
}
