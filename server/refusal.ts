import { HTTPException } from 'hono/http-exception';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { ConflictError, InputError, NotFoundError } from '../system/errors.js';

/** The answer to a request that is not served, with words for whoever sent it. */
export class Refusal extends Error {
  readonly status: ContentfulStatusCode;
  readonly headers: Record<string, string>;

  constructor(status: ContentfulStatusCode, message: string, headers: Record<string, string> = {}) {
    super(message);
    this.status = status;
    this.headers = status === 401 ? { 'www-authenticate': 'Bearer', ...headers } : headers;
  }
}

/** Undefined for a fault of our own, whose words may name files and are not for the caller. */
export function refusalFor(error: unknown): Refusal | undefined {
  if (error instanceof Refusal) return error;
  if (error instanceof HTTPException) {
    return new Refusal(
      error.status,
      error.status === 415 ? 'Send JSON, with Content-Type: application/json.' : error.message,
    );
  }
  if (error instanceof ConflictError) return new Refusal(409, error.message);
  if (error instanceof InputError) return new Refusal(error instanceof NotFoundError ? 404 : 400, error.message);
  return undefined;
}
