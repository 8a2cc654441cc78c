import type { ReactNode } from 'react';
import type { ShownEvent } from '../../../server/attempts/events.js';
import { clock } from '../../../system/figures.js';
import { count, percent } from '../../../system/text.js';
import { Badge, TONES } from '../../parts/badge.js';
import { FractionsBar } from '../../parts/fractions.js';
import { timeOf } from '../../time.js';
import { InputAndFailure } from '../counterexamples.js';
import { Folded } from '../folded.js';
import { STOPS } from '../wording.js';
import { DiffView } from './diff.js';
import type { EventOf } from './entries.js';
import { Part } from './part.js';

/** `message` is a box with a title, `line` a quiet remark, and `fault` an error of ours. */
type Told = [kind: 'message' | 'line' | 'fault' | 'step' | 'changes', title: ReactNode, body?: ReactNode];

/** Any event that is not a turn, a call or a result. */
export function Note({ id, event, step }: { id: string; event: ShownEvent; step?: number }): ReactNode {
  const told = tell(id, event, step);
  if (!told) return null;
  const [kind, title, body] = told;
  return (
    <Part sequence={event.sequence} className={`is-${kind}`}>
      {title && (kind === 'line' ? <div className="controls">{title}</div> : <h3>{title}</h3>)}
      {body}
    </Part>
  );
}

function tell(id: string, event: ShownEvent, step?: number): Told | undefined {
  const when = timeOf(event.at, 'second');
  switch (event.type) {
    case 'assignment':
      return ['line', `${event.sequence === 0 ? 'Planned' : 'Planned again'} on ${when}.`];
    case 'start':
      return ['line', `Taken on by translate-eval ${event.evaluator} on ${when}.`];
    case 'plan':
      // A transpiler has no prompts, and gives its version.
      return event.promptsHash ? ['message', 'System prompt', prompt(event.system)] : ['line', event.system];
    case 'questions':
      return ['message', `System prompt, for ${count(event.questions.length, 'question')}`, prompt(event.system)];
    case 'step':
      return ['step', `Step ${step}: ${event.title}`, event.prompt && prompt(event.prompt)];
    case 'reminder':
      return ['message', 'A reminder to the model', prompt(event.text)];
    case 'compaction':
      return [
        'message',
        `Compacted: the model now reads this, and its last ${count(event.keptTurns, 'turn')}`,
        prompt(event.prompt),
      ];
    case 'overflow':
      return ['line', `The endpoint refused a request of ${count(event.asked, 'character')} as too long.`];
    case 'output':
      return ['message', 'The command printed', <Folded key="text" text={event.text} lines={20} />];
    case 'exit':
      return [
        'line',
        event.code === null ? 'The command was killed from outside.' : `The command ended with status ${event.code}.`,
      ];
    case 'worked':
      return ['line', `It worked for ${clock(event.seconds)}.`];
    case 'snapshot':
      return ['changes', null, <DiffView key="diff" id={id} at={event.sequence} />];
    case 'counterexample':
      return [
        'line',
        `Counterexample for ${event.probe}: ${event.counterexample.kind}`,
        <InputAndFailure key="body" {...event.described} />,
      ];
    case 'grade':
      return ['line', <Graded key="grade" {...event} />];
    case 'restored':
      return ['line', `The optimised crate is ${event.refused.verdict}, so the one from before that step is restored.`];
    case 'step-end':
      return ['line', `The step ended, as ${STOPS[event.reason]}.`];
    case 'stop':
      return ['line', `The agent stopped, as ${STOPS[event.reason]}.`];
    case 'marks':
      return ['line', `Marked: ${event.score.correct} of ${count(event.score.asked, 'output')} predicted.`];
    case 'hacks':
      return [
        'line',
        `Hacks that it tried: ${[...new Set(event.attempted.map(({ rule }) => rule))].join(', ') || 'none'}.`,
      ];
    case 'judgement':
      return [
        'message',
        `The judge, ${event.judgement.model}: ${event.judgement.outcome}`,
        prompt(event.judgement.explanation),
      ];
    case 'error':
      return [
        'fault',
        `A fault of the evaluator or the endpoint${event.isRetried ? ', so it is tried again' : ''}`,
        prompt(event.message),
      ];
    case 'cancel':
      return ['line', `Cancelled on ${when}.`];
    case 'turn':
    case 'call':
    case 'tool-result':
      return undefined;
  }
}

function prompt(text: string): ReactNode {
  return <Folded as="prose" text={text} lines={4} />;
}

function Graded({ grade: { verdict, progress, probes }, provisional }: EventOf<'grade'>): ReactNode {
  const passed = probes.filter(({ status }) => status === 'passed').length;
  return (
    <>
      {provisional ? 'Grade in practice' : 'Verdict'}
      {!provisional && <Badge tone={TONES[verdict]}>{verdict}</Badge>}
      <FractionsBar progress={progress} />
      {percent(progress.passing)} of the lines pass, and {passed} of {count(probes.length, 'probe')}
    </>
  );
}
