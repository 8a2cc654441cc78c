import type { OpenAPIHono } from '@hono/zod-openapi';
import type { MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { z } from 'zod';
import type { Role } from '../store/schema.js';
import { sizeText } from '../system/cache-limit.js';
import { type Env, requireRole } from './access/caller.js';
import { Refusal } from './refusal.js';

/** The parts that every operation of the API is described with. */

export type Api = OpenAPIHono<Env>;

type Json<Schema> = { content: { 'application/json': { schema: Schema } } };

type Guard = { 'x-role': Role; security: { token: never[] }[]; middleware: MiddlewareHandler<Env>[] };

/** `showsNoWork` says that its answers hold no Rust, transcript or counterexample. */
type Terms = { bodyBytes?: number; showsNoWork?: boolean };

const errorSchema = z.object({ error: z.string() }).meta({ id: 'Error' });

const MEANINGS = {
  400: 'The request is wrong, and `error` says how',
  401: 'A token is needed, or this one is unknown or revoked',
  403: "The token's role is too low, or the Host or Origin is foreign",
  404: 'What was named does not exist',
  409: 'It conflicts with what is stored',
  413: 'The body is too large',
  429: 'Too many requests. `Retry-After` says how many seconds to wait',
  503: 'The server cannot do this now',
};

/** Who may call an operation, and how much they may send. Both are checked before its body is read. */
export function needs(role: Role, { bodyBytes = 64_000, showsNoWork }: Terms = {}): Guard {
  const onError = (): never => {
    throw new Refusal(413, `The body is larger than the limit of ${sizeText(bodyBytes)}.`);
  };
  // `bodyLimit` opens the body even to refuse it by its header. It could then not be drained, and the connection would break.
  const byHeader: MiddlewareHandler<Env> = ({ req }, next) =>
    Number(req.header('content-length')) > bodyBytes ? onError() : next();
  return {
    'x-role': role,
    security: [{ token: [] }],
    middleware: [requireRole(role, showsNoWork), byHeader, bodyLimit({ maxSize: bodyBytes, onError })],
  };
}

export function json<Schema extends z.ZodType>(
  schema: Schema,
  description: string,
): Json<Schema> & { description: string } {
  return { description, content: { 'application/json': { schema } } };
}

/** Unless it is `required`, a body of another type would skip its schema. */
export function jsonBody<Schema extends z.ZodType>(schema: Schema): Json<Schema> & { required: true } {
  return { required: true, content: { 'application/json': { schema } } };
}

/** For `responses`: these, and those that any operation can give. They are thrown, so a handler's type omits them. */
export function refusals(...statuses: (keyof typeof MEANINGS)[]): Record<never, never> {
  const all = [400, 401, 403, ...statuses] as const;
  return Object.fromEntries(all.map((status) => [status, json(errorSchema, MEANINGS[status])]));
}
