import type { ReactNode } from 'react';
import type { ArenaAnswer } from '../../server/arena/schema.js';
import { compact, money } from '../../system/figures.js';
import { count } from '../../system/text.js';
import { Badge } from '../parts/badge.js';
import { AnswerText } from './answer-text.js';
import { Cite, placeOf } from './cited.js';

export function AnswerView({ answer }: { answer: ArenaAnswer }): ReactNode {
  const { text, stop, citations, read, searched } = answer;
  const missing = citations.filter(({ problem }) => problem).length;
  const reads = new Map(read.map((lines) => [placeOf(lines), lines]));
  return (
    <>
      <AnswerText text={text} citations={citations} />
      <div className="arena-sources muted">
        {stop === 'cut-off' && <Badge tone="warn">cut off</Badge>}
        {missing > 0 && <Badge tone="bad">{count(missing, 'citation')} not found</Badge>}
        {searched.length > 0 && <span>Searched {count(searched.length, 'time')}.</span>}
        <span>{reads.size > 0 ? 'Read' : 'Read no file for this question.'}</span>
        {[...reads].map(([place, lines]) => (
          <Cite key={place} lines={lines}>
            {place}
          </Cite>
        ))}
      </div>
    </>
  );
}

export function Spent({ spent }: Pick<ArenaAnswer, 'spent'>): ReactNode {
  if (!spent) return null;
  const { seconds, turns, tokens, cost } = spent;
  const figures = [
    `${seconds.toFixed(1)} s`,
    count(turns, 'turn'),
    `${tokens ? compact(tokens.input + tokens.output) : '–'} tokens`,
    cost === null ? 'cost –' : money(cost),
  ];
  return <span className="muted">{figures.join(' · ')}</span>;
}
