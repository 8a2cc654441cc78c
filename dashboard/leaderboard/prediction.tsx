import type { ReactNode } from 'react';
import type { Report } from '../../jobs/report/schema.js';
import { dollars, tokens } from '../../jobs/report/wording/cells.js';
import { isPredictor, notListed, unreadableAnswers } from '../../jobs/report/wording/entrants.js';
import { Empty } from '../parts/empty.js';
import { Card } from '../parts/page.js';
import { EntrantTable } from './entrant-table.js';
import { SignsOfMemory } from './memory.js';

export function OutputPrediction({ report: { outputPrediction, entrants } }: { report: Report }): ReactNode {
  const { leaderboard, variants, cutoffs } = outputPrediction;
  return (
    <>
      <Card title="Output prediction" subtitle="Whether a model can say what the C gives for an input.">
        {leaderboard.length === 0 ? (
          <Empty title="No prediction is scored." command="run CORPUS --agent predict-output --model NAME" />
        ) : (
          <EntrantTable
            label="Output prediction"
            rows={leaderboard}
            entrants={entrants}
            figures={[
              ['Correct', ({ correct }) => correct, 'drawn'],
              ['Baseline', ({ baseline }) => baseline],
              ['Tokens', (row) => row.tokens, tokens],
              ['Cost', ({ cost }) => cost, dollars],
            ]}
            notes={[
              'The baseline always gives the commonest answer.',
              ...leaderboard.map(unreadableAnswers),
              notListed(entrants.filter(isPredictor), leaderboard),
            ]}
          />
        )}
      </Card>
      {leaderboard.length + variants.length > 0 && <SignsOfMemory variants={variants} cutoffs={cutoffs} isPrediction />}
    </>
  );
}
