import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import {
  CallToolRequestSchema,
  ErrorCode,
  GetPromptRequestSchema,
  ListPromptsRequestSchema,
  ListToolsRequestSchema,
  McpError,
  type Tool,
} from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import { VERSION } from '../../system/version.js';
import type { ToolCall } from '../events.js';
import { type Answer, TOOLS } from '../tools.js';
import { TASK_FILE } from '../whole-project.js';

export type Handlers = {
  instructions: string;
  task: () => Promise<string>;
  /** `cancelled` says that the client no longer waits for the answer. */
  answer: (call: ToolCall, cancelled: AbortSignal) => Promise<Answer>;
};

const PROMPT = { name: 'translate', description: 'The task: the rules, and an order in which to work.' };
const PROGRESS_MS = 2000;

/** Where the loop's words would mislead a client, or leave it without the task. */
const DESCRIPTIONS: Record<string, string> = {
  list_files: `Lists every file in the workspace. Read ${TASK_FILE} first: it holds your task.`,
  finish: 'Ends the attempt, for good. Call it once the whole project is translated.',
};

/** Speaks MCP on standard input and output, and resolves when the client has hung up. */
export async function serveOverStdio({ instructions, task, answer }: Handlers): Promise<void> {
  // McpServer would refuse a malformed call by itself, and the log would never hear of it.
  const server = new Server(
    { name: 'translate-eval', version: VERSION },
    { capabilities: { tools: {}, prompts: {} }, instructions },
  );
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: describeTools() }));
  server.setRequestHandler(ListPromptsRequestSchema, () => ({ prompts: [PROMPT] }));
  server.setRequestHandler(GetPromptRequestSchema, async ({ params: { name } }) => {
    if (name !== PROMPT.name) throw new McpError(ErrorCode.InvalidParams, `The only prompt is "${PROMPT.name}".`);
    return { messages: [{ role: 'user', content: { type: 'text', text: await task() } }] };
  });
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { requestId, signal, sendNotification }) => {
    const progressToken = params._meta?.progressToken;
    let progress = 0;
    // It says only that we are alive: what we are doing could give the verdict away.
    const timer = setInterval(() => {
      if (progressToken === undefined) return;
      progress += PROGRESS_MS / 1000;
      sendNotification({ method: 'notifications/progress', params: { progressToken, progress } }).catch(() => {});
    }, PROGRESS_MS);
    const call = { id: String(requestId), name: params.name, arguments: JSON.stringify(params.arguments ?? {}) };
    const { output, isError } = await answer(call, signal).finally(() => clearInterval(timer));
    return { content: [{ type: 'text', text: output }], isError };
  });

  const hungUp = new Promise<void>((resolve) => {
    server.onclose = resolve;
    // The SDK's transport does not watch for this.
    process.stdin.once('end', resolve).once('error', () => resolve());
  });
  await server.connect(new StdioServerTransport());
  await hungUp;
}

function describeTools(): Tool[] {
  return TOOLS.map(({ name, description, schema }) => ({
    name,
    description: DESCRIPTIONS[name] ?? description,
    inputSchema: z.toJSONSchema(schema, { target: 'draft-7' }) as Tool['inputSchema'],
  }));
}
