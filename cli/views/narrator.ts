import type { ToolCall } from '../../agent/events.js';
import { describeFindings, describeProbe, describeProgress } from '../../graders/describe.js';
import type { Grade } from '../../graders/result.js';
import { describeSpeed } from '../../graders/speed/describe.js';
import type { Observers } from '../../jobs/worker.js';
import type { AttemptEvent } from '../../store/events.js';
import { count, indent } from '../../system/text.js';
import { describeHacks } from './findings.js';
import { quizNarrator } from './questions.js';
import { replayHint } from './replay-hint.js';
import { describeRestoring } from './restored.js';

const MOST_FEEDBACK_LINES = 12;
const MOST_OUTPUT_LINES = 40;
const LONGEST_OUTPUT_LINE = 300;

/** Tells an attempt's events as they happen, a line or a few for each. */
export function narrator(say: (text: string) => void): NonNullable<Observers['onEvent']> {
  let [planned, begun] = [0, 0];
  let calls: ToolCall[] = [];
  let latest: Grade | undefined;
  let quiz: ReturnType<typeof quizNarrator> | undefined;

  const tell = (event: AttemptEvent): string | undefined => {
    if (event.type === 'questions') quiz = quizNarrator(event.questions);
    if (quiz && event.type !== 'error') return quiz(event);
    switch (event.type) {
      case 'plan':
        [planned, begun, latest] = [event.steps.length, 0, undefined];
        return undefined;
      case 'step':
        return `\n${++begun > planned ? 'last step' : `step ${begun} of ${planned}`}: ${event.title}`;
      case 'turn':
        calls = [...event.calls];
        return calls.length > 0 ? undefined : '  a turn with no tool call';
      case 'call':
        calls = [event.call];
        return undefined;
      case 'output':
        return describeOutput(event.text);
      case 'tool-result':
        return indent(describeResult(calls.shift()?.name ?? event.callId, event.output, event.isError));
      case 'step-end':
        return `  ${event.reason}${latest ? `: ${describeProgress(latest.progress)}` : ''}`;
      case 'stop':
        return `\nThe agent stopped (${event.reason}). Grading for the verdict, on inputs that it has not seen.`;
      case 'grade':
        latest = event.grade;
        return event.provisional ? undefined : indent(describeVerdict(event.grade));
      case 'hacks':
      case 'judgement':
        return describeHacks(event).map(indent).join('\n');
      case 'restored':
        return indent(describeRestoring(event.refused));
      case 'error':
        return event.isRetried ? `  to be tried again: ${event.message}` : undefined;
      case 'compaction':
        return '  made room in the context';
      default:
        return undefined;
    }
  };

  return (event, { history }) => {
    // A resumed attempt's earlier events go untold, and only show how far it is.
    if (event.type === 'start') history.forEach(tell);
    const text = tell(event);
    if (text) say(text);
  };
}

function describeResult(tool: string, output: string, isError: boolean): string {
  const [first = '', ...rest] = output.split('\n').filter((line) => line !== '');
  if (isError) return [`${tool}: ${first}`, ...rest.slice(0, MOST_FEEDBACK_LINES).map(indent)].join('\n');
  if (tool === 'check' || tool === 'test') return `${tool}: ${first}`;
  return /^(write|edit|delete)_file$/.test(tool) ? first : tool;
}

function describeOutput(text: string): string {
  const lines = text.trimEnd().split(/\r?\n/);
  const skipped =
    lines.length > MOST_OUTPUT_LINES ? [`[${count(lines.length - MOST_OUTPUT_LINES, 'line')} more in the log]`] : [];
  return [...skipped, ...lines.slice(-MOST_OUTPUT_LINES)]
    .map((line) => `  | ${line.slice(0, LONGEST_OUTPUT_LINE)}`)
    .join('\n');
}

function describeVerdict(grade: Grade): string {
  const ran = grade.probes.filter(({ status }) => status !== 'missing');
  const missing = grade.probes.filter(({ status }) => status === 'missing').map(({ name }) => name);
  const width = Math.max(...ran.map(({ name }) => name.length));
  return [
    ...describeFindings(grade, 1),
    ...ran.flatMap((probe) => [describeProbe(probe, width), ...replayHint([grade.provenance.corpus, 'CRATE'], probe)]),
    ...(missing.length > 0 ? [`missing: ${missing.join(', ')}`] : []),
    ...(grade.speed?.workloads.length ? [describeSpeed(grade.speed)] : []),
  ].join('\n');
}
