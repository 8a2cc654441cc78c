import { posix } from 'node:path';
import type { AgentEvent, ToolCall } from '../events.js';
import { exchangesOf } from '../loop/exchanges.js';
import { isObject, jsonOrNothing } from '../model/json.js';
import type { Answer, Lines } from './exchange.js';

const LONGEST_ARGUMENT = 200;

/** The lines that the model was given, which may be fewer than it asked for, and the patterns that it searched for. */
export function readingIn(events: AgentEvent[]): Pick<Answer, 'read' | 'searched'> {
  const [read, searched] = [new Map<string, Lines>(), new Set<string>()];
  for (const { turn, results } of exchangesOf(events)) {
    for (const [index, { output, isError }] of results.entries()) {
      const call = turn.calls[index];
      if (!call || isError) continue;
      if (call.name === 'search') searched.add(argumentOf(call, 'pattern').slice(0, LONGEST_ARGUMENT));
      const numbers = call.name === 'read_file' && output.match(/(?<=^|\n)\d+(?=: )/g);
      if (!numbers) continue;
      const [path, from, to] = [posix.normalize(argumentOf(call, 'path')), Number(numbers[0]), Number(numbers.at(-1))];
      read.set(`${path}:${from}-${to}`, { path, from, to });
    }
  }
  return { read: [...read.values()], searched: [...searched] };
}

/** One line, for progress. */
export function describeCall(call: ToolCall): string {
  const doing = call.name === 'search' ? 'searching for' : 'reading';
  const what = argumentOf(call, 'pattern') || argumentOf(call, 'path') || 'the list of files';
  return `${doing} ${what.slice(0, LONGEST_ARGUMENT).replace(/\s/g, ' ')}`;
}

function argumentOf(call: ToolCall, name: string): string {
  const values = jsonOrNothing(call.arguments);
  return isObject(values) && typeof values[name] === 'string' ? values[name] : '';
}
