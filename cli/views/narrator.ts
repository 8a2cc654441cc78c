import type { ToolCall } from '../../agent/events.js';
import { describeFindings, describeProbe, describeProgress } from '../../graders/describe.js';
import type { Grade } from '../../graders/result.js';
import type { RunOptions } from '../../jobs/run.js';
import { indent } from '../../system/text.js';
import { replayHint } from './replay-hint.js';

const MOST_FEEDBACK_LINES = 12;

/** Tells an attempt's events as they happen, a line or a few for each. */
export function narrator(say: (text: string) => void): NonNullable<RunOptions['onEvent']> {
  let [planned, begun] = [0, 0];
  let calls: ToolCall[] = [];
  let latest: Grade | undefined;

  return (event, attempt) => {
    switch (event.type) {
      case 'start':
        return say(
          `${attempt.id}: ${attempt.corpus}. To follow it from another terminal: translate-eval status --watch`,
        );
      case 'plan':
        [planned, begun] = [event.steps.length, 0];
        return;
      case 'step':
        return say(`\n${++begun > planned ? 'last step' : `step ${begun} of ${planned}`}: ${event.title}`);
      case 'turn':
        calls = [...event.calls];
        return calls.length > 0 ? undefined : say('  a turn with no tool call');
      case 'tool-result':
        return say(indent(describeResult(calls.shift()?.name ?? '', event.output, event.isError)));
      case 'step-end':
        return say(`  ${event.reason}: ${latest ? describeProgress(latest.progress) : ''}`);
      case 'stop':
        return say(`\nThe agent stopped (${event.reason}). Grading for the verdict, on inputs that it has not seen.`);
      case 'grade':
        latest = event.grade;
        return event.provisional ? undefined : say(indent(describeVerdict(event.grade)));
    }
  };
}

function describeResult(tool: string, output: string, isError: boolean): string {
  const [first = '', ...rest] = output.split('\n').filter((line) => line !== '');
  if (isError) return [`${tool}: ${first}`, ...rest.slice(0, MOST_FEEDBACK_LINES).map(indent)].join('\n');
  if (tool === 'check' || tool === 'test') return `${tool}: ${first}`;
  return /^(write|edit|delete)_file$/.test(tool) ? first : tool;
}

function describeVerdict(grade: Grade): string {
  const ran = grade.probes.filter(({ status }) => status !== 'missing');
  const missing = grade.probes.filter(({ status }) => status === 'missing').map(({ name }) => name);
  const width = Math.max(...ran.map(({ name }) => name.length));
  return [
    ...describeFindings(grade, 1),
    ...ran.flatMap((probe) => [
      describeProbe(probe, width),
      ...replayHint([grade.provenance.corpus, 'EXPORTED_CRATE'], probe),
    ]),
    ...(missing.length > 0 ? [`missing: ${missing.join(', ')}`] : []),
  ].join('\n');
}
