import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import { patientFetch } from './patient-fetch.js';

const toolCall = z.looseObject({
  id: z
    .string()
    .min(1)
    .catch(() => `call_${randomBytes(8).toString('hex')}`),
  type: z.literal('function').catch('function'),
  function: z.looseObject({
    name: z.string().catch(''),
    arguments: z
      .unknown()
      .optional()
      .transform((value) => (typeof value === 'string' ? value : JSON.stringify(value ?? {}))),
  }),
});

/** What servers leave out or spell differently is filled in here, so that LangChain sees one dialect. */
const completion = z.looseObject({
  choices: z
    .array(
      z.looseObject({
        message: z.looseObject({
          role: z.literal('assistant').catch('assistant'),
          tool_calls: z.array(toolCall).nullish(),
        }),
      }),
    )
    .min(1),
});

/** `fetch`, but a 200 that holds no completion becomes the server error that it is, with its words intact. */
export const fetchCompletion: typeof fetch = async (url, init) => {
  const response = await patientFetch(url, init);
  if (!response.ok) return response;
  const body = await response.text();
  const parsed = completion.safeParse(jsonOrNothing(body));
  if (parsed.success) return Response.json(parsed.data);
  return Response.json(
    { error: { message: `(sent as 200) not a chat completion: ${body.slice(0, 500)}` } },
    { status: 502 },
  );
};

function jsonOrNothing(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
