import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { compact, money, whole } from '../../../system/figures.js';
import { Badge } from '../../parts/badge.js';
import { timeOf } from '../../time.js';
import { withQuery } from '../../url.js';
import { attemptApi, eventHref } from '../addresses.js';
import { Folded } from '../folded.js';
import { briefTime } from '../wording.js';
import type { Entry, EventOf } from './entries.js';

/** A turn's heading, and the model's own words in it. */
export function Said({ id, turn, entry }: { id: string; turn: EventOf<'turn'>; entry: Entry }): ReactNode {
  const { sequence, at, text, reasoning, tokens, cost, seconds, isCutOff } = turn;
  const thought = [...new Set(wordsIn(Object.values(reasoning ?? {})))].join('\n\n').trim();
  const spent = [
    tokens && `${compact(tokens.input)} tokens in, ${compact(tokens.output)} out`,
    cost && money(cost),
    briefTime(seconds),
  ];
  return (
    <>
      <div className="heading">
        <h3>
          <Link href={eventHref(id, sequence)}>Turn {whole(entry.turn ?? 0)}</Link>{' '}
          {isCutOff && <Badge tone="warn">cut off at the limit on a reply</Badge>}
        </h3>
        <span className="muted aside" title={timeOf(at, 'second')}>
          {spent.map((each) => each && `${each} · `).filter(Boolean)}
          <a href={withQuery(`${attemptApi(id)}/events`, { after: sequence - 1, before: entry.to })}>JSON</a>
        </span>
      </div>
      {thought && (
        <div className="reasoning">
          <span className="aside">Reasoning</span>
          <Folded as="prose" text={thought} lines={4} />
        </div>
      )}
      {text.trim() && <Folded as="prose" text={text} lines={16} />}
    </>
  );
}

/** Providers give reasoning as text or as blocks, and the same words may come in both. Signatures are no words. */
function wordsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  if (Array.isArray(value)) return value.flatMap(wordsIn);
  const { text, thinking, summary } = (value ?? {}) as Record<string, unknown>;
  return [text, thinking, summary].filter(Boolean).flatMap(wordsIn);
}
