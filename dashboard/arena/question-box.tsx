import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { Problem } from '../parts/loaded.js';

type Props = {
  label: string;
  longest: number;
  sending: { isPending: boolean; error: Error | null };
  /** What it says while the question is on its way. */
  waitingFor?: string;
  onAsk: (question: string) => void;
  /** Further fields of the form. */
  children?: ReactNode;
};

/** A question that is refused stays in the box. */
export function QuestionBox({ label, longest, sending, waitingFor = 'Sending…', onAsk, children }: Props): ReactNode {
  const [question, setQuestion] = useState('');
  const excess = question.trim().length - longest;
  const canAsk = question.trim() !== '' && excess <= 0 && !sending.isPending;
  const hint = excess > 0 ? `Too long: the limit is ${longest} characters.` : 'or Ctrl+Enter';
  const onKeyDown = (event: KeyboardEvent<HTMLTextAreaElement>): void => {
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) event.currentTarget.form?.requestSubmit();
  };
  return (
    <form
      className="arena-form"
      onSubmit={(event) => {
        event.preventDefault();
        if (canAsk) onAsk(question);
      }}
    >
      {children}
      <textarea
        aria-label={label}
        placeholder={label}
        rows={3}
        value={question}
        onChange={(event) => setQuestion(event.target.value)}
        onKeyDown={onKeyDown}
      />
      {sending.error && <Problem>{sending.error.message}</Problem>}
      <div className="controls">
        <button type="submit" disabled={!canAsk}>
          Ask both
        </button>
        <span className="muted" aria-live="polite">
          {sending.isPending ? waitingFor : hint}
        </span>
      </div>
    </form>
  );
}
