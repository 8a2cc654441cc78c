import type { OnActivity } from '../../graders/grader.js';
import { LastingError } from '../../system/errors.js';
import { count } from '../../system/text.js';
import { type AgentEvent, ofType, type ToolCall, type Turn } from '../events.js';
import { outputRoom, roomFor, sizeOf } from '../loop/context.js';
import type { Message, Model } from '../model/model.js';
import { THINKING } from '../model/text-tools/read.js';
import { callTool, READING_TOOLS as tools } from '../tools.js';
import { WorkspaceView } from '../workspace.js';
import type { Answer } from './exchange.js';
import { makeRoom } from './make-room.js';
import { ASK_PROMPTS as prompts } from './prompts.js';
import { describeCall } from './reading.js';
import type { Subject } from './subject.js';

/** `history` has the messages of each earlier question, and `events` grows with what happens over this one. */
export type Inquiry = {
  model: Model;
  subject: Subject;
  history: Message[][];
  events: AgentEvent[];
  maxTurns: number;
  signal: AbortSignal;
  onActivity: OnActivity;
};

const { prompt } = prompts;

const MOST_CALLS = 16;
const MOST_REMINDERS = 2;
const LONGEST_OUTPUT = 20_000;

/** Takes turns until the model has answered, and otherwise says why it has not. */
export async function inquire(inquiry: Inquiry): Promise<Answer['stop']> {
  const { events, maxTurns } = inquiry;
  for (let left = maxTurns - 1, reminders = 0; ; left--) {
    const turn = await takeTurn(inquiry);
    if (!turn) return 'context-limit';
    if (answerIn(turn) && !turn.isCutOff) return 'answered';
    const hasCalls = turn.calls.length > 0;
    if (hasCalls && left <= 0) return 'turn-limit';
    if (!hasCalls && (left <= 0 || ++reminders > MOST_REMINDERS)) return turn.isCutOff ? 'cut-off' : 'no-answer';

    for (const [index, call] of turn.calls.entries()) await runCall(inquiry, call, index);
    const notes = [!hasCalls && (turn.isCutOff ? 'cut-off.md' : 'empty.md'), left === 1 && 'last-turn.md'];
    const text = notes.flatMap((file) => (file ? prompt(file) : [])).join('\n\n');
    if (text) events.push({ type: 'reminder', text });
  }
}

/** What comes with calls is a remark on the way, and no answer. */
export function answerIn({ text, calls }: Turn): string {
  return calls.length > 0 ? '' : text.replace(THINKING, '').trim().toWellFormed();
}

/** Asks with less after each overflow. There is no turn once nothing more can be left out. */
async function takeTurn(inquiry: Inquiry): Promise<Turn | undefined> {
  const { model, history, events, signal, onActivity } = inquiry;
  const [system, turnsTaken] = [systemPrompt(inquiry), ofType(events, 'turn').length];
  const measure = (messages: Message[]): number => sizeOf(system, tools, messages);
  for (let refused = Infinity; ; ) {
    signal.throwIfAborted();
    const room = roomFor(events, model);
    const messages = makeRoom(history, events, (each) => measure(each) <= room);
    const asked = measure(messages);
    if (asked >= refused) break;
    onActivity('waiting for the model');
    const turn = await model.ask({ system, messages, tools, prompts, turnsTaken, onActivity, signal });
    if (typeof turn !== 'string') {
      events.push({ type: 'turn', ...turn, asked });
      return turn;
    }
    events.push({ type: 'overflow', asked });
    refused = asked;
  }
  if (turnsTaken > 0) return undefined;
  throw new LastingError('The endpoint refuses the question alone as too long. Shorten it, or give a larger context.');
}

async function runCall(inquiry: Inquiry, call: ToolCall, index: number): Promise<void> {
  const { model, subject, events, signal, onActivity } = inquiry;
  const result = { type: 'tool-result', callId: call.id } as const;
  signal.throwIfAborted();
  if (index >= MOST_CALLS) {
    events.push({ ...result, output: prompt('too-many-calls.md', { most: MOST_CALLS }), isError: true, seconds: 0 });
    return;
  }
  onActivity(describeCall(call));
  const [started, longest] = [performance.now(), Math.min(LONGEST_OUTPUT, outputRoom(events, model))];
  const workspace = new WorkspaceView(() => subject.files);
  const outcome = await callTool(tools, call, { workspace, longest, numbersLines: true });
  events.push({ ...result, ...outcome, seconds: (performance.now() - started) / 1000 });
}

function systemPrompt({ subject, maxTurns }: Inquiry): string {
  const translation = subject.isTranslation ? prompt('translation.md') : '';
  return prompt('system.md', { project: subject.corpus, translation, turns: count(maxTurns, 'turn') });
}
