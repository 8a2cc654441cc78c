import { DIGEST_BYTES, lastDigest } from './digests.js';
import { type Batch, type Inputs, slice } from './inputs.js';
import type { Ending } from './protocol.js';
import type { Sides } from './side.js';
import { BATCH_LIMIT, INSTRUMENTED_LIMIT } from './time-limits.js';

/** How many inputs were excluded, by reason. */
export type Exclusions = Record<string, number>;

export const SANITIZERS = ['address', 'memory'] as const;

/**
 * Why the C has no answer to rely on for this input, if it has none. Every exclusion also excuses the candidate, so
 * only what the C itself does counts, and a sanitizer that fails without a report excludes nothing.
 */
export async function reasonToExclude(sides: Sides, input: Inputs): Promise<string | undefined> {
  const first = await sides.run('plain', { inputs: [input], limit: BATCH_LIMIT });
  if (first.ending) return nameOfEnding(first.ending);

  const digests = [lastDigest(first)];
  for (const sanitizer of SANITIZERS.filter((name) => sides.programs.jobs[name])) {
    const reply = await sides.run(sanitizer, { inputs: [input], limit: INSTRUMENTED_LIMIT });
    const report = reportIn(reply.ending);
    if (report) return report;
    if (!reply.ending) digests.push(lastDigest(reply));
  }
  digests.push(lastDigest(await sides.run('plain', { inputs: [input], limit: BATCH_LIMIT })));
  return new Set(digests).size > 1 ? 'a result that varies' : undefined;
}

/** The inputs after the last one on which a sanitizer reports. */
export async function soundEndOf(sides: Sides, batch: Batch): Promise<Batch> {
  let sound = batch;
  for (const sanitizer of SANITIZERS.filter((name) => sides.programs.jobs[name])) {
    while (sound.count > 0) {
      const { ending, digests } = await sides.run(sanitizer, { inputs: [sound], limit: INSTRUMENTED_LIMIT });
      if (!reportIn(ending)) break;
      sound = slice(sound, digests.length / DIGEST_BYTES + 1);
    }
  }
  return sound;
}

export function nameOfEnding(ending: Ending): string {
  switch (ending.type) {
    case 'timeout':
      return 'a timeout';
    case 'exit':
      return 'a call of exit';
    case 'signal':
      if (ending.signal === 'SIGXFSZ') return 'too much output';
      return ending.signal === 'SIGABRT' ? 'an abort or a failed assertion' : `a crash (${ending.signal})`;
    case 'stopped':
    case 'excess':
      return ending.note;
  }
}

/** The kind of a sanitizer's report, such as `heap-buffer-overflow`. */
function reportIn(ending: Ending | null): string | undefined {
  const kind = ending?.type === 'stopped' ? /^SUMMARY: \w+Sanitizer: ([\w-]+)/.exec(ending.note)?.[1] : undefined;
  // The plain build did not overflow its stack, so that is the instrumentation's doing.
  return kind === 'stack-overflow' ? undefined : kind;
}

export function addExclusions(total: Exclusions, more: Exclusions): void {
  for (const [reason, count] of Object.entries(more)) total[reason] = (total[reason] ?? 0) + count;
}
