import { z } from 'zod';
import { messageOf } from '../system/errors.js';
import { count, cut, linesOf } from '../system/text.js';
import type { ToolCall } from './events.js';
import type { Feedback, Practice } from './practice.js';
import { search } from './search.js';
import { ToolError, type Workspace, type WorkspaceView } from './workspace.js';

/** What the reading tools work on. `longest` is the most characters that an output may have. */
export type ReadingContext = { workspace: WorkspaceView; longest: number; numbersLines?: boolean };

type ToolContext = ReadingContext & { workspace: Workspace; practice: Practice };

export type Tool<Input = unknown, Context = ToolContext> = {
  name: string;
  description: string;
  schema: z.ZodType<Input>;
  run(input: Input, context: Context): string | Promise<string | Feedback>;
};

/** What an agent is told of its call. */
export type Answer = { output: string; isError: boolean };

const path = z.string().describe('Relative to the workspace, such as src/lib.rs');
const lineNumber = z.coerce.number().int().nullish();

export const READING_TOOLS: Tool<unknown, ReadingContext>[] = [
  tool({
    name: 'list_files',
    description: 'Lists every file in the workspace.',
    schema: z.object({}),
    run: (_, { workspace }) =>
      workspace
        .files()
        .map(([name, text]) => withLength(name, text))
        .join('\n'),
  }),
  tool({
    name: 'read_file',
    description: 'Reads a file, or its lines `from` to `to`, counted from 1 with both included.',
    schema: z.object({ path, from: lineNumber, to: lineNumber }),
    run: ({ path, from, to }, { workspace, longest, numbersLines }) => {
      const lines = linesOf(workspace.read(path)).map((line, index) => (numbersLines ? `${index + 1}: ${line}` : line));
      return excerpt(lines, from || 1, to || Infinity, longest);
    },
  }),
  tool({
    name: 'search',
    description: 'Lists the lines of all files that match a regular expression.',
    schema: z.object({ pattern: z.string() }),
    run: ({ pattern }, { workspace }) => search(workspace, pattern),
  }),
];

export const TOOLS: Tool[] = [
  ...READING_TOOLS,
  tool({
    name: 'write_file',
    description: 'Creates or replaces a .rs file under src/.',
    schema: z.object({ path, content: z.string() }),
    run({ path, content }, { workspace }) {
      workspace.write(path, content);
      return `Wrote ${withLength(path, content)}.`;
    },
  }),
  tool({
    name: 'edit_file',
    description: 'Replaces `old`, which must occur exactly once in the file, with `new`. An empty `old` appends `new`.',
    schema: z.object({ path, old: z.string(), new: z.string() }),
    run(edit, { workspace }) {
      workspace.write(edit.path, edited(workspace.read(edit.path), edit));
      return `Edited ${edit.path}.`;
    },
  }),
  tool({
    name: 'delete_file',
    description: 'Deletes a file under src/.',
    schema: z.object({ path }),
    run({ path }, { workspace }) {
      workspace.delete(path);
      return `Deleted ${path}.`;
    },
  }),
  tool({
    name: 'check',
    description: "Compiles the crate, and gives cargo's errors or warnings.",
    schema: z.object({}),
    run: (_, { practice }) => practice.check(),
  }),
  tool({
    name: 'test',
    description:
      'Fuzzes your probes against the C, gives a counterexample for each that fails, and checks the rules. With `probe` it only runs that one, on more and larger inputs.',
    schema: z.object({ probe: z.string().nullish() }),
    run: ({ probe }, { practice }) => (probe ? practice.reportOn(probe) : practice.report()),
  }),
  tool({
    name: 'finish',
    description: 'Ends this step, unless an earlier call of the same turn failed.',
    schema: z.object({}),
    run: () => 'This step is done.',
  }),
];

/** The agent's mistakes, in the call or in its crate, come back as errors for it to mend. Ours are thrown. */
export async function callTool<Context extends ReadingContext>(
  tools: Tool<unknown, Context>[],
  call: ToolCall,
  context: Context,
): Promise<Answer> {
  const { longest } = context;
  try {
    const chosen = tools.find(({ name }) => name === call.name);
    if (!chosen)
      throw new ToolError(`There is no tool "${call.name}". Use ${tools.map(({ name }) => name).join(', ')}.`);
    const result = await chosen.run(argumentsOf(call, chosen.schema), context);
    const { text, isGood } = typeof result === 'string' ? { text: result, isGood: true } : result;
    return { output: cut(text, longest), isError: !isGood };
  } catch (error) {
    if (error instanceof ToolError) return { output: `Error: ${cut(error.message, longest)}`, isError: true };
    throw error;
  }
}

/** Types `run` by the schema. */
function tool<Input, Context>(definition: Tool<Input, Context>): Tool<unknown, Context> {
  return definition;
}

function argumentsOf(call: ToolCall, schema: z.ZodType): unknown {
  let value: unknown;
  try {
    value = JSON.parse(call.arguments.trim() || '{}') ?? {};
  } catch (error) {
    throw new ToolError(`The arguments of ${call.name} are not valid JSON (${messageOf(error)}). Call it again.`);
  }
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  throw new ToolError(`The arguments of ${call.name} are wrong:\n${z.prettifyError(parsed.error)}`);
}

function withLength(path: string, text: string): string {
  return `${path} (${count(linesOf(text).length, 'line')})`;
}

/** A long file is cut at a line, with where to go on. */
function excerpt(lines: string[], from: number, to: number, longest: number): string {
  if (lines.length === 0) return '(The file is empty.)';
  if (from < 1 || from > Math.min(to, lines.length)) throw new ToolError(`The file has lines 1 to ${lines.length}.`);
  const wanted = lines.slice(from - 1, to);
  let room = longest - 100;
  const fitting = wanted.filter((line, index) => {
    room -= line.length + 1;
    return room >= 0 || index === 0;
  });
  const more =
    fitting.length < wanted.length ? [`[Cut. Read on from line ${from + fitting.length} of ${lines.length}.]`] : [];
  return [...fitting, ...more].join('\n');
}

function edited(text: string, edit: { path: string; old: string; new: string }): string {
  if (edit.old === '') return text + edit.new;
  const parts = text.split(edit.old);
  if (parts.length === 2) return parts.join(edit.new);
  throw new ToolError(
    parts.length === 1
      ? `\`old\` does not occur in ${edit.path}. It must match exactly, white space included.`
      : `\`old\` occurs ${parts.length - 1} times in ${edit.path}. Include more of the lines around it.`,
  );
}
