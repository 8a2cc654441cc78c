import { z } from 'zod';

export const placeSchema = z.object({ file: z.string(), line: z.int() });

/** A line of a candidate's file, counted from 1. */
export type Place = z.infer<typeof placeSchema>;

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}
