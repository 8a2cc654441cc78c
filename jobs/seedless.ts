import type { z } from 'zod';
import { type Grade, gradeSchema } from '../graders/result.js';

/** A grade as it may leave the store. Whoever knew the verdict's seed could practise on the verdict's own inputs. */
export const seedlessGradeSchema = gradeSchema.extend({
  provenance: gradeSchema.shape.provenance.omit({ seed: true }),
});

export type SeedlessGrade = z.infer<typeof seedlessGradeSchema>;

export function withoutSeed({ provenance: { seed: _, ...provenance }, ...grade }: Grade): SeedlessGrade {
  return { ...grade, provenance };
}
