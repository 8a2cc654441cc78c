import type { Workload } from '../../corpora/workloads.js';
import { DIGEST_BYTES, differences } from '../../graders/fuzz/digests.js';
import { reasonToExclude, SANITIZERS } from '../../graders/fuzz/exclude.js';
import { inputAt } from '../../graders/fuzz/inputs.js';
import { programsFor } from '../../graders/fuzz/programs.js';
import { openSides, type Sides } from '../../graders/fuzz/side.js';
import { INSTRUMENTED_LIMIT } from '../../graders/fuzz/time-limits.js';
import type { OnActivity, Subject } from '../../graders/grader.js';
import { inputsOf, type WorkloadInputs } from '../../graders/speed/inputs.js';
import { InputError } from '../../system/errors.js';
import { scratchFolder } from '../../system/files.js';
import type { CheckedWorkload, Finding } from './report.js';

/** Starting a run costs both sides a few tenths of a millisecond. */
const SHORTEST_MS = 5;

/** Finds out whether speed can be measured on each workload, from the C alone. */
export async function checkWorkloads(
  { corpus, setup }: Pick<Subject, 'corpus' | 'setup'>,
  onActivity?: OnActivity,
): Promise<CheckedWorkload[]> {
  using scratch = scratchFolder();
  const checked: CheckedWorkload[] = [];
  for (const workload of corpus.workloads ?? []) {
    const { name, probe } = workload;
    onActivity?.(`running the workload ${name}`);
    try {
      const inputs = await inputsOf(setup, workload, scratch.path);
      using sides = openSides(programsFor(setup, probe));
      const findings = [...(await misbehaviourOn(sides, inputs)), ...warningsOf(workload, inputs)];
      checked.push({ name, probe, inputs: inputs.drawn.count, cpuMs: inputs.cpuMs, findings });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const finding: Finding = { level: 'failure', kind: 'unusable', message: error.message };
      checked.push({ name, probe, inputs: null, cpuMs: null, findings: [finding] });
    }
  }
  return checked;
}

async function misbehaviourOn(sides: Sides, { drawn, digests }: WorkloadInputs): Promise<Finding[]> {
  for (const side of ['plain', ...SANITIZERS.filter((name) => sides.programs.jobs[name])] as const) {
    const reply = await sides.run(side, { inputs: [drawn], limit: INSTRUMENTED_LIMIT });
    const [differing] = differences(reply.digests, digests);
    const suspect = differing ?? reply.digests.length / DIGEST_BYTES;
    if (suspect === drawn.count) continue;
    const alone = await reasonToExclude(sides, inputAt(drawn, suspect));
    // A sanitizer that fails without a report says nothing of the C.
    if (alone === undefined && differing === undefined && side !== 'plain') continue;
    const message = `in input ${suspect + 1}, the C has no answer to rely on (${alone ?? 'a result that varies'})`;
    return [{ level: 'failure', kind: 'misbehaves', message }];
  }
  return [];
}

function warningsOf({ inputs: asked }: Workload, { drawn, cpuMs }: WorkloadInputs): Finding[] {
  const warnings: Finding[] = [];
  if (drawn.count < asked / 2) {
    const message = `repeated inputs are left out, which leaves ${drawn.count} of ${asked}. Let a value vary, as <1..99> does`;
    warnings.push({ level: 'warning', kind: 'few-distinct', message });
  }
  if (cpuMs < SHORTEST_MS) {
    const message = `it takes under ${SHORTEST_MS} ms, so its ratio will lean towards 1. Give it more or larger inputs`;
    warnings.push({ level: 'warning', kind: 'too-short', message });
  }
  return warnings;
}
