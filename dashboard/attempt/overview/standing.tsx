import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { PredictionScore } from '../../../agent/output-prediction/question.js';
import type { Verdict } from '../../../graders/result.js';
import type { Attempt } from '../../../server/attempts/schema.js';
import { clock, compact, money, whole } from '../../../system/figures.js';
import { count, percent } from '../../../system/text.js';
import { TONES } from '../../parts/badge.js';
import { Facts } from '../../parts/facts.js';
import { FRACTIONS } from '../../parts/fractions.js';
import { url } from '../../url.js';
import { warningsOf } from '../findings/tab.js';
import { nextCommand, STOPS } from '../wording.js';

const VERDICTS: Record<Verdict, string> = {
  solved: 'Solved: it agrees with the C on every final probe, in safe Rust.',
  unsafe: 'It agrees with the C on every final probe, but has unsafe code.',
  unsolved: 'Not solved: a final probe failed or is missing.',
  rejected: 'Rejected: it broke a rule of the task.',
  error: 'The evaluator could not tell. That is not counted against the model.',
};

const POSTPONED: Record<NonNullable<Attempt['postponed']>, string> = {
  'cost-cap': 'Postponed, since the run has reached its cost cap.',
  errors: 'Postponed, since the attempts before it kept ending in errors.',
  'not-in-batch': 'Postponed, since the batch no longer asks for it.',
  'needs-client': 'Waiting for its MCP client.',
};

/** How the attempt stands, in a sentence and in figures. */
export function Standing({ attempt }: { attempt: Attempt }): ReactNode {
  const { id, state, verdict, progress, predictions, turns, tokens, cost, seconds, error } = attempt;
  const command = nextCommand(attempt);
  const scores =
    attempt.agent === 'predict-output'
      ? { Predicted: predictions?.asked ? percent(predictions.correct / predictions.asked) : null }
      : Object.fromEntries(FRACTIONS.map((name) => [capitalised(name), progress && percent(progress[name])]));
  const spent = {
    Turns: turns === null ? null : whole(turns),
    Tokens: tokens === null ? null : compact(tokens),
    Cost: cost === null ? null : money(cost),
    'Working time': clock(seconds),
  };
  return (
    <section className={`card standing ${TONES[state === 'graded' && verdict ? verdict : state]}`}>
      <div>
        <h2>{headlineOf(attempt)}</h2>
        <p className="muted">
          {notesOn(attempt).join(' ')}{' '}
          {warningsOf(attempt) > 0 && <Link href={url`/attempts/${id}/findings`}>See what was found against it.</Link>}
        </p>
      </div>
      {error && (
        <div className="notice warn">
          <strong>A fault of the evaluator or the endpoint, and not of the model</strong>
          <pre>{error}</pre>
        </div>
      )}
      <Facts facts={{ ...scores, ...spent }} />
      {command && (
        <p className="muted">
          {state === 'running' ? 'To follow it in a terminal' : 'If no process is at it, go on with'}:{' '}
          <code className="command">translate-eval {command}</code>
        </p>
      )}
    </section>
  );
}

export function headlineOf(attempt: Attempt): string {
  const { state, verdict, grade, stop, error, postponed, activity, stalled, idleSeconds, predictions } = attempt;
  switch (state) {
    case 'planned':
      if (postponed) return POSTPONED[postponed];
      if (error) return 'To be tried again after an error.';
      return stop ? 'Waiting for its verdict.' : 'Planned, and waiting for its turn.';
    case 'running':
      return `${stalled ? 'Stalled' : 'Running'}: ${activity ?? 'starting'}${idleSeconds ? `, for ${clock(idleSeconds)}` : ''}`;
    case 'interrupted':
      return `Interrupted: its process is gone or frozen, and was last seen ${clock(idleSeconds ?? 0)} ago.`;
    case 'errored':
      return 'Ended by an error, which is not counted against the model.';
    case 'cancelled':
      return 'Cancelled.';
    case 'graded':
      if (predictions) return scoreOf(predictions);
      return verdict === 'unsolved' && !grade?.build.ok
        ? 'Not solved: it does not build as it is.'
        : VERDICTS[verdict ?? 'error'];
  }
}

function scoreOf({ correct, asked, baseline }: PredictionScore): string {
  if (asked === 0) return 'No score, since no question could be asked.';
  return `${correct} of ${count(asked, 'output')} predicted. Always giving the commonest answer gets ${baseline}.`;
}

export function notesOn({ agent, state, stop, complete, provisional, predictions, steps, grades }: Attempt): string[] {
  const earlier = (state === 'graded' ? grades.slice(0, -1) : grades).map(({ verdict }) => verdict);
  const unscored = predictions ? predictions.tooLong + predictions.unasked : 0;
  return [
    agent === 'replay' && "This is a replay, and no model's result.",
    stop !== null &&
      stop !== 'error' &&
      (steps.length > 0 || stop !== 'finished') &&
      `The agent stopped, as ${STOPS[stop]}.`,
    state === 'graded' && !complete && !predictions && 'It was graded on fewer inputs than the corpus asks for.',
    earlier.length > 0 && `Earlier verdicts: ${earlier.join(', ')}.`,
    provisional === true && 'The fractions are from practice, on few inputs.',
    unscored > 0 && `${count(unscored, 'question')} could not be scored.`,
  ].filter((note) => note !== false);
}

function capitalised(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}
