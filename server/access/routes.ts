import { createRoute } from '@hono/zod-openapi';
import { z } from 'zod';
import { ROLES } from '../../store/schema.js';
import { type Api, json, needs, refusals } from '../operation.js';

const callerSchema = z.object({
  name: z.string().nullable().describe('Null for a caller on loopback who sent no token'),
  role: z.enum(ROLES),
});

export function addCallerRoute(api: Api): void {
  api.openapi(
    createRoute({
      method: 'get',
      path: '/api/me',
      operationId: 'getCaller',
      summary: 'Whom the server takes you for',
      ...needs('submitter'),
      responses: { 200: json(callerSchema, 'Your name and role'), ...refusals() },
    }),
    (context) => context.json(context.var.caller, 200),
  );
}
