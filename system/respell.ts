import { z } from 'zod';
import { knownSpelling } from './nearest.js';

/** A JSON object whose keys may be spelled otherwise. Unknown ones are passed over. */
export function respelledObject<Shape extends z.ZodRawShape>(
  shape: Shape,
  error: string,
): z.ZodType<z.output<z.ZodObject<Shape>>> {
  return z.preprocess(respellKeys(shape), z.object(shape, { error }));
}

/** `null` is as good as absent. */
export function optional<T>(schema: z.ZodType<T>, absent: unknown): z.ZodType<T> {
  return z.preprocess((value) => value ?? absent, schema);
}

/** For `z.preprocess`: gives each key of a map the spelling that the shape has for it. */
export function respellKeys(shape: z.ZodRawShape): (value: unknown, context: z.RefinementCtx) => unknown {
  const known = Object.keys(shape);
  return (value, context) => {
    if (!(value instanceof Object) || Array.isArray(value)) return value;
    const written = new Map<string, string>();
    return Object.fromEntries(
      Object.entries(value).map(([key, inner]) => {
        const meant = knownSpelling(key, known) ?? key;
        const earlier = written.get(meant);
        if (earlier) context.addIssue({ code: 'custom', path: [key], message: `is "${earlier}" again. Keep one` });
        written.set(meant, key);
        return [meant, inner];
      }),
    );
  };
}
