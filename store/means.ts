import type { AliasedRawBuilder } from 'kysely';
import { sql } from './kysely.js';

export const FRACTIONS = ['translated', 'compiling', 'passing', 'safe', 'predicted'] as const;

export type Fraction = (typeof FRACTIONS)[number];

/** Each over the attempts that have it, from practice or not. An error of ours says nothing of the model. */
export const MEANS: AliasedRawBuilder<number | null, Fraction>[] = FRACTIONS.map((name) =>
  sql<number | null>`avg(case when coalesce(verdict, '') <> 'error' then ${sql.ref(name)} end)`.as(name),
);
