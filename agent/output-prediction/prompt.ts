import { reachedBy } from '../../corpora/analysis/link.js';
import { type Probe, probeFile } from '../../corpora/corpus.js';
import type { ShownValue } from '../../graders/result.js';
import { count, paragraphs } from '../../system/text.js';
import { prompt } from '../prompts.js';
import { quote } from '../steps/prompt.js';
import type { Task } from '../task.js';
import type { Question } from './question.js';

/** The probe and the C that it may run. It names no project, which a variant may be hiding. */
export function codePrompt({ corpus, analysis }: Pick<Task, 'corpus' | 'analysis'>, probe: Probe): string {
  const functions = reachedBy(analysis, [probe.name]);
  const uses = new Set(functions.flatMap((each) => each.uses));
  const declarations = analysis.declarations.filter((_, index) => uses.has(index));
  const whole = { file: probeFile(probe.name), firstLine: 1, lastLine: Infinity };
  const flags = corpus.cflags.filter((flag) => !/^-[lLIW]/.test(flag));
  return paragraphs(
    quote(corpus, [whole, ...declarations, ...functions]),
    flags.length > 0 && `It is compiled with \`${flags.join(' ')}\`.`,
    probe.program && prompt('predict-program.md', { stderr: probe.program.stderr ? 'stderr = "…"\n' : '' }),
  );
}

/** The draws come last, so that providers' caches serve the code. */
export function questionPrompt(code: string, { probe, draws }: Question): string {
  return prompt('predict-question.md', { code, probe, draws: draws.map(describeDraw).join('\n') });
}

function describeDraw({ name, type, value }: ShownValue): string {
  if (type === 'int' || type === 'float') return `${name} = ${value}`;
  const bytes = Buffer.from(value, 'hex');
  if (bytes.length === 0) return `${name} = "" (0 bytes)`;
  const text = bytes.toString('latin1');
  const asText = /^[ -~\t\r\n]*$/.test(text) ? `, as text ${JSON.stringify(text)}` : '';
  return `${name} = hex ${value.replace(/..(?!$)/g, '$& ')} (${count(bytes.length, 'byte')}${asText})`;
}
