import { z } from 'zod';

/** PostgreSQL refuses a NUL, so nothing that is stored is named with one. */
export const nameSchema = z.string().regex(/^[^\0]*$/, 'A name cannot hold a NUL');

export const totalSchema = z.int().describe('How many there are on all pages');

type Paging = Record<'offset' | 'limit', z.ZodDefault<z.ZodCoercedNumber>>;

export function paging(usual: number, most: number): Paging {
  const whole = z.coerce.number().int();
  return { offset: whole.min(0).max(1e9).default(0), limit: whole.min(1).max(most).default(usual) };
}
