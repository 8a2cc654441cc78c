import { z } from 'zod';

/** How a corpus was made from another, whose behaviour it keeps. */
export const variantSchema = z.object({
  /** The original's name and hash. */
  of: z.string(),
  hash: z.string(),
  operators: z.array(z.string()),
  seed: z.int(),
});

export type Variant = z.infer<typeof variantSchema>;

/** What a variant's name ends with. */
export function nameSuffix({ operators, seed }: Pick<Variant, 'operators' | 'seed'>): string {
  return `.${operators.join('+')}.seed${seed}`;
}

/** What an agent is told, which is the same for a variant as for its original, unless that is disguised. */
export function projectName({ name, variant }: { name: string; variant?: Variant }): string {
  return variant ? name.replace(nameSuffix(variant), '') : name;
}
