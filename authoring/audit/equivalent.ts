import { z } from 'zod';
import type { Corpus } from '../../corpora/corpus.js';
import { findSavedFile } from '../../system/saved-file.js';
import { readYamlFile } from '../../system/yaml-file.js';
import { orEmpty } from '../../system/yaml-values.js';
import type { Fault } from './faults.js';
import type { Audit } from './report.js';

/** By a fault's id, why it changes nothing that a caller can see. */
export type Equivalents = Record<string, string>;

const reason = z
  .string()
  .trim()
  .min(1, 'needs a reason')
  .describe('Why the fault changes nothing that a caller can see.');

export const equivalentsSchema = orEmpty(z.record(z.string(), reason));

export async function readEquivalents({ folder }: Corpus): Promise<Equivalents> {
  const path = findSavedFile(folder, 'equivalent.yaml');
  return path ? readYamlFile(path, equivalentsSchema) : {};
}

/** An entry is stale where its fault is gone, or would be dropped from any sample. */
export function flagsOf(
  equivalents: Equivalents,
  { possible, faults, dropped }: { possible: Fault[] } & Pick<Audit, 'faults' | 'dropped'>,
): Audit['flagged'] {
  return Object.keys(equivalents).flatMap((id): Audit['flagged'] => {
    if (faults.some((each) => each.id === id && each.outcome === 'caught')) return [{ id, problem: 'caught' }];
    const isNeedless = dropped.some((each) => each.id === id && each.why !== 'same-as-earlier');
    return isNeedless || !possible.some((each) => each.id === id) ? [{ id, problem: 'stale' }] : [];
  });
}
