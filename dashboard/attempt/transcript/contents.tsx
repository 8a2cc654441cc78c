import type { ReactNode } from 'react';
import type { Attempt, Outline } from '../../../server/attempts/schema.js';
import { whole } from '../../../system/figures.js';
import { useQueryValue } from '../../url.js';
import type { Target } from './place.js';

type Props = { attempt: Attempt; outline: Outline; inView: number; isAtEnd: boolean; goTo: (event: Target) => void };

export function Contents({ attempt, outline: { steps, turns }, inView, isAtEnd, goTo }: Props): ReactNode {
  const current = isAtEnd ? undefined : steps.findLastIndex((sequence) => sequence <= inView);
  const [unfold, setUnfold] = useQueryValue('unfold');
  const goToTurn = (form: FormData): void => goTo(turns[Number(form.get('turn')) - 1] ?? 0);
  return (
    <nav aria-label="Parts of the transcript">
      <div>
        <button type="button" aria-current={current === -1} onClick={() => goTo(0)}>
          Start
        </button>
        {steps.map((sequence, index) => (
          <button key={sequence} type="button" aria-current={index === current} onClick={() => goTo(sequence)}>
            {index + 1}. {attempt.steps[index]?.title}
          </button>
        ))}
        <button type="button" aria-current={isAtEnd} onClick={() => goTo('end')}>
          {attempt.state !== 'running' ? 'End' : isAtEnd ? 'Following as it runs' : 'Follow as it runs'}
        </button>
      </div>
      {turns.length > 0 && (
        <form className="controls muted" action={goToTurn}>
          <label>
            Turn <input name="turn" type="number" min={1} max={turns.length} required /> of {whole(turns.length)}
          </label>
        </form>
      )}
      <label className="controls muted">
        <input
          type="checkbox"
          checked={unfold === 'all'}
          onChange={({ target }) => setUnfold(target.checked ? 'all' : '')}
        />
        Unfold all
      </label>
      {attempt.activity && <p role="status">Now {attempt.activity}</p>}
      <p className="muted">
        <kbd>j</kbd> <kbd>k</kbd> next and previous
        <br />
        <kbd>Home</kbd> <kbd>End</kbd> first and last
      </p>
    </nav>
  );
}
