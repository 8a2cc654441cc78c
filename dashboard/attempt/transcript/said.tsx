import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { compact, money } from '../../../system/figures.js';
import { Badge } from '../../parts/badge.js';
import { eventHref } from '../addresses.js';
import { Folded } from '../folded.js';
import { briefTime, whole } from '../wording.js';
import type { EventOf } from './entries.js';

/** A turn's heading, and the model's own words in it. */
export function Said({ id, turn, number = 0 }: { id: string; turn: EventOf<'turn'>; number?: number }): ReactNode {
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
          <Link href={eventHref(id, sequence)}>Turn {whole(number)}</Link>{' '}
          {isCutOff && <Badge tone="warn">cut off at the limit on a reply</Badge>}
        </h3>
        <span className="muted aside" title={new Date(at).toLocaleString()}>
          {spent.filter(Boolean).join(' · ')}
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
