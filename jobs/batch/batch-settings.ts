import { parseSettings } from '../../system/yaml-file.js';
import { type Batch, type BatchAgent, batchSchema } from './batch-file.js';

type Budget = { turns?: number; tokens?: number; cost?: number; time?: number | string };
type Limits = Budget & { step?: Budget };
type Agent = BatchAgent['agent'] | (Omit<BatchAgent, 'limits'> & { limits?: Limits });

/** What a batch file holds, as a program gives it. */
export type BatchSettings = Pick<Batch, 'name' | 'corpora'> &
  Partial<Omit<Batch, 'agents' | 'limits' | 'variants'>> & { agents?: Agent[]; limits?: Limits; variants?: string[] };

export function parseBatchSettings(settings: BatchSettings): Batch {
  return parseSettings(settings, batchSchema, "The batch's");
}
