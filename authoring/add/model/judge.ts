import { withoutComments } from '../../../corpora/comments.js';
import { plainSource } from '../../../corpora/plain-source.js';
import type { Machinery } from '../../../graders/grader.js';
import { EvaluatorError, InputError } from '../../../system/errors.js';
import { decodeSource } from '../../../system/text.js';
import type { CheckedProbe } from '../../check/report.js';
import type { ProjectFunction } from '../api/functions.js';
import type { Draft } from '../corpus-folder.js';
import type { Made } from '../probes.js';
import { INPUTS_OF_A_PROGRAM } from '../program/program.js';
import { isReached, type Vetted, vetAlone } from '../vet.js';
import type { Written } from './reply.js';

/** What became of a model's probe. `remarks` are for the model. */
export type Judged = { remarks: string[]; passed?: { made: Made; vetted: Vetted } };

/** A model's probe is often a sequence of calls. */
const INPUTS = 200_000;

/** Builds and checks a probe by itself. It passes only if it is fit, and runs one of the targets as it is. */
export async function judge(
  draft: Draft,
  { name, code }: Written,
  targets: ProjectFunction[],
  machinery: Machinery,
): Promise<Judged> {
  const plain = withoutComments(code);
  const macro = meddlingMacro(draft, plain);
  if (macro) return { remarks: [`it defines or undefines ${macro} before an #include, which would change the C`] };

  const isProgram = /\bte_(arg|stdin|file)\s*\(/.test(plain);
  const probe = {
    name,
    code,
    final: true,
    ...(isProgram ? { program: true, inputs: INPUTS_OF_A_PROGRAM } : { inputs: INPUTS }),
  };
  const made: Made = { probe, targets: [], author: 'model' };
  const vetted = await vetAlone(draft, made, machinery).catch((error: unknown) => {
    // A probe can also bring down the process that serves it, which must not cost the other probes.
    if (error instanceof InputError || error instanceof EvaluatorError) return error;
    throw error;
  });
  if (vetted instanceof Error) return { remarks: [vetted.message] };

  const { findings, sample } = vetted.check.probes[0] as CheckedProbe;
  const remarks = [
    ...findings.map(
      ({ message, witness }) =>
        `${message.replace(/\. Mend the probe.*/, '')}${witness ? `: ${JSON.stringify(witness)}` : ''}`,
    ),
    ...Object.entries(sample.exclusions).map(
      ([reason, amount]) => `${amount} of ${sample.inputs + sample.excluded} inputs ended in: ${reason}`,
    ),
  ];
  const names = new Set(isProgram ? ['main'] : plain.match(/\w+/g));
  made.targets = targets.filter((target) => names.has(target.name) && isReached(vetted, target));
  if (made.targets.length === 0 && vetted.check.fit) remarks.unshift('it runs none of the functions that it is for');
  const isSound = vetted.check.fit && made.targets.length > 0 && !findings.some(({ kind }) => kind === 'one-result');
  return { remarks, passed: isSound ? { made, vetted } : undefined };
}

/** A macro of the probe's that the project's code would see. */
function meddlingMacro({ sources }: Draft, code: string): string | undefined {
  const before = code.slice(0, Math.max(0, code.search(/#\s*include(?![\s\S]*#\s*include)/)));
  const project = Object.values({ ...sources.files, ...sources.generated })
    .map(plainSource)
    .map(decodeSource);
  const words = new Set(project.flatMap((text) => withoutComments(text).match(/\w+/g) ?? []));
  const macros = [...before.matchAll(/#\s*(?:define|undef)\s+(\w+)/g)].map(([, name = '']) => name);
  return macros.find((name) => words.has(name) && !/^_\w+_SOURCE$/.test(name));
}
