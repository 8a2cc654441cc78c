import type { ToolCall } from '../../../agent/events.js';
import type { LoggedEvent } from '../../../store/events.js';
import type { Result, Step } from './trajectory.js';
import { callOf } from './turn.js';

type Content = Omit<Step, 'step_id' | 'timestamp' | 'source'>;

/** A trajectory's steps as they are added, with the ids and boundaries that the format asks for. */
export class Conversation {
  readonly steps: Step[] = [];
  #system = '';
  /** What the agent has said and been told since its prompt. */
  #context: Step[] = [];
  /** By the ids that they had in the log, which a provider may use again in each fresh context. */
  #unanswered: { logged: string; id: string; step: Step }[] = [];
  readonly #callIds = new Set<string>();

  add(event: LoggedEvent, source: Step['source'], { extra, ...content }: Content): Step {
    const place = { step_id: this.steps.length + 1, timestamp: event.at, source };
    const step = { ...place, ...content, extra: { event: event.sequence, ...extra } };
    this.steps.push(step);
    this.#context.push(step);
    return step;
  }

  instruct(event: LoggedEvent, system: string): void {
    this.#system = system;
    this.add(event, 'system', { message: system });
  }

  /** A prompt that is read with nothing before it but the system's. */
  open(event: LoggedEvent, prompt: Content): void {
    if (this.steps.some(({ source }) => source === 'user')) this.#replaceContext(event, 'pruning', []);
    this.add(event, 'user', prompt);
    this.#context = [];
  }

  compact(event: LoggedEvent<'compaction'>): void {
    const turns = this.#context.filter(({ source }) => source === 'agent');
    const first = turns[Math.max(0, turns.length - event.keptTurns)];
    const kept = first ? this.#context.slice(this.#context.indexOf(first)) : [];
    const copies = kept.map(({ step_id, source, message, reasoning_content, tool_calls, observation }) => ({
      content: JSON.stringify({ source, message, reasoning_content, tool_calls, observation }),
      extra: { kept_step_id: step_id },
    }));
    this.#replaceContext(event, 'compaction', [{ content: event.prompt }, ...copies]);
    this.#context = kept;
  }

  act(event: LoggedEvent, said: Content, calls: ToolCall[]): void {
    const step = this.add(event, 'agent', said);
    this.#unanswered = [];
    for (const call of calls) {
      let id = call.id;
      while (id === '' || this.#callIds.has(id)) id += `-${this.#callIds.size}`;
      this.#callIds.add(id);
      this.#unanswered.push({ logged: call.id, id, step });
      step.tool_calls = [...(step.tool_calls ?? []), callOf(call, id)];
    }
  }

  answer(event: LoggedEvent<'tool-result'>): void {
    const call = this.#unanswered.find(({ logged }) => logged === event.callId);
    this.#unanswered = this.#unanswered.filter((each) => each !== call);
    const step = call?.step ?? this.add(event, 'system', { message: 'The result of a call that is not in the log.' });
    const extra = { is_error: event.isError, seconds: event.seconds };
    step.observation ??= { results: [] };
    step.observation.results.push({ source_call_id: call?.id, content: event.output, extra });
  }

  /** After such a step, a reader takes its results for all that the model still saw of what came before. */
  #replaceContext(event: LoggedEvent, type: 'pruning' | 'compaction', left: Result[]): void {
    this.add(event, 'system', {
      message: type === 'pruning' ? 'A fresh context begins.' : 'The context was compacted.',
      observation: { results: [{ content: this.#system }, ...left] },
      extra: { context_management: { type, boundary: 'replace' } },
    });
  }
}
