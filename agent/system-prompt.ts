import { type Corpus, isProgram, type Probe } from '../corpora/corpus.js';
import { projectName } from '../corpora/variant.js';
import { paragraphs } from '../system/text.js';
import { prompt } from './prompts.js';

/** `acting` is the prompt that says how this agent acts. */
export function systemPrompt(corpus: Corpus, acting: string): string {
  const finals = corpus.probes.flatMap(({ name, final }) => (final ? name : [])).join(', ');
  const printing = isProgram(corpus) ? 'What a probe of the library prints' : 'Printing';
  const api = prompt('te_probe.rs.txt');
  return paragraphs(
    prompt('system.md', { project: projectName(corpus), finals, api, printing, acting: prompt(acting) }),
    isProgram(corpus) && programPrompt(corpus),
    corpus.instruction && prompt('instruction.md', { instruction: corpus.instruction }),
  );
}

function programPrompt({ probes }: Corpus): string {
  const names = (chosen: Probe[]): string => chosen.map(({ name }) => name).join(', ');
  const heard = names(probes.filter(({ program }) => program?.stderr));
  return prompt('program.md', {
    names: names(probes.filter(({ program }) => program)),
    stderr: heard ? `compared too, by ${heard}` : 'not compared',
  });
}
