import { dot, gridY, ruleX, ruleY, text } from '@observablehq/plot';
import type { ReactNode } from 'react';
import type { Report } from '../../jobs/report/schema.js';
import { dollars, listed, nOf, price, share } from '../../jobs/report/wording/cells.js';
import { marked } from '../../jobs/report/wording/entrants.js';
import { Chart } from '../parts/chart.js';
import { Empty } from '../parts/empty.js';
import { Card } from '../parts/page.js';
import { useColours } from './entrant.js';
import { NoteList } from './estimate.js';
import { MeasurePicker, useMeasure } from './measure.js';

export function ScoreAgainstCost({ report: { leaderboard } }: { report: Report }): ReactNode {
  const [colourOf, measure] = [useColours(), useMeasure()];
  const rows = leaderboard
    .filter(({ cost }) => cost.value !== null)
    .map((row) => {
      const { entrant, cost, [measure]: score } = row;
      return {
        ...{ name: marked(row), colour: colourOf(entrant), cost: cost.value as number, score: score.value },
        ...{ x1: cost.interval?.low, x2: cost.interval?.high, y1: score.interval?.low, y2: score.interval?.high },
        title: `${entrant}\n${measure} ${share(score).trim()}, n ${nOf(score)}\ncost ${dollars(cost)}, n ${nOf(cost)}`,
      };
    });
  const unpriced = leaderboard.filter(({ cost }) => cost.value === null).map(({ entrant }) => entrant);
  const amounts = rows.flatMap(({ cost, x1 = cost, x2 = cost }) => [x1, x2]);
  // A scale of logarithms has no place for what is free.
  const isLogarithmic = Math.min(...amounts) > 0 && Math.max(...amounts) > 10 * Math.min(...amounts);
  const place = { x: 'cost', y: 'score' };
  const whisker = { stroke: 'colour', strokeOpacity: 0.45, strokeWidth: 1.5 };
  const marks = [
    gridY(),
    ruleX(rows, { x: 'cost', y1: 'y1', y2: 'y2', ...whisker }),
    ruleY(rows, { y: 'score', x1: 'x1', x2: 'x2', ...whisker }),
    dot(rows, { ...place, fill: 'colour', r: 5, title: 'title', tip: true }),
    text(rows, { ...place, text: 'name', dx: 8, dy: -9, textAnchor: 'start', lineWidth: 10, textOverflow: 'ellipsis' }),
  ];
  return (
    <Card
      title="Score against cost"
      subtitle="Up and to the left is better."
      actions={rows.length > 0 && <MeasurePicker />}
    >
      {rows.length === 0 ? (
        <Empty title="No scored attempt recorded its cost." command="run CORPUS --model NAME">
          An attempt is drawn if it is scored, and its model had "prices" in models.yaml when it ran.
        </Empty>
      ) : (
        <>
          <Chart
            label={`The share ${measure} against the cost of an attempt. The tables have the figures.`}
            options={{
              marks,
              height: 320,
              ...{ marginTop: 28, marginRight: 70, marginBottom: 42, marginLeft: 46 },
              x: {
                label: 'cost of one attempt',
                ticks: 5,
                inset: 12,
                ...(isLogarithmic ? { type: 'log', tickFormat: '$~g' } : { zero: true, tickFormat: price }),
              },
              y: { label: measure, domain: [0, 1], tickFormat: '.0%', ticks: 5 },
              color: { type: 'identity' },
            }}
          />
          <NoteList
            notes={[
              'The lines are 95% intervals.',
              unpriced.length > 0 && `Not drawn, since no cost is known: ${listed(unpriced)}.`,
              ...leaderboard.map(
                ({ entrant, cost, solved }) =>
                  cost.value !== null && cost.attempts < solved.attempts && `Cost of ${entrant}: ${cost.note}.`,
              ),
            ]}
          />
        </>
      )}
    </Card>
  );
}
