import type { HeldOut, Validation } from '../../scores/predict/leave-one-out.js';
import type { Prediction } from '../../scores/predict/prediction.js';
import type { LeftOut, ReadTarget } from './evidence.js';

/** What an answer rests on. */
export type Basis = {
  entrant: string | null;
  embeddingModel: string;
  seed: number;
  sources: { corpus: string; attempts: number; functions: number; passing: number }[];
  leftOut: LeftOut | null;
};

/** Where there are no figures, `missing` says what it would take. */
type Answer = Basis & { missing: string | null };

type Warned = { warnings: string[] };

export type Predicted = Answer & {
  prediction:
    | (Prediction & Pick<ReadTarget, 'scope' | 'measured'> & Warned & { corpus: string; functions: number })
    | null;
};

export type Validated = Answer & {
  validation:
    | (Omit<Validation, 'corpora'> & Warned & { corpora: (Omit<HeldOut, 'influence'> & { corpus: string })[] })
    | null;
};
