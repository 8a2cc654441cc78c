import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Report, Standing } from '../../jobs/report/schema.js';
import { decimal, dollars, tokens } from '../../jobs/report/wording/cells.js';
import { isPredictor, LEGEND, notListed } from '../../jobs/report/wording/entrants.js';
import { compact } from '../../system/figures.js';
import { Card } from '../parts/page.js';
import { useQueryValue, withQuery } from '../url.js';
import { Field } from './controls.js';
import { EntrantTable, type FigureColumn } from './entrant-table.js';
import { useScope } from './scope.js';

export function Standings({ report }: { report: Report }): ReactNode {
  const { leaderboard, entrants, points } = report;
  const [a, b] = leaderboard.map(({ entrant }) => entrant);
  const comparison = withQuery('/compare', { by: 'model', a, b, ...useScope() });
  return (
    <Card
      title="Ranking"
      subtitle="By the share of attempts that solved their corpus, then by the share of the code that is safe, and that passes."
      actions={b && <Link href={comparison}>Compare two models</Link>}
    >
      <EntrantTable
        label="Ranking"
        rows={leaderboard}
        entrants={entrants}
        figures={[
          ['Solved', ({ solved }) => solved, 'drawn'],
          // pass@1 is the solve rate.
          ...atK(report, 'pass', 'passAtK').filter(([heading]) => heading !== 'pass@1'),
          ['Passing', ({ passing }) => passing, 'drawn'],
          ['Safe', ({ safe }) => safe],
          ['Dynamic Points', (row) => points.find(({ entrant }) => entrant === row.entrant)?.points, decimal],
        ]}
        notes={[
          `${LEGEND} A rejected attempt scores 0 in all.`,
          leaderboard[0]?.passAtK.some(({ k }) => k > 1) === true &&
            'pass@k is the chance that one of k attempts solves it.',
          notListed(
            entrants.filter((each) => !isPredictor(each)),
            leaderboard,
          ),
        ]}
      />
    </Card>
  );
}

export function ProgressAndCost({ report }: { report: Report }): ReactNode {
  const { leaderboard, options } = report;
  const [, setCurve] = useQueryValue('curve');
  const isTimed = leaderboard.some(({ optAtK }) => optAtK.some(({ corpora }) => corpora > 0));
  const speed: FigureColumn<Standing>[] = [
    ...atK(report, 'Opt', 'optAtK'),
    ['Speed', (row) => row.speed, (figure) => decimal(figure, '×')],
  ];
  const end = options.horizon === null ? 'the most spent on that corpus' : compact(options.horizon);
  const actions = (
    <>
      <label>
        Area over
        <select value={options.curve} onChange={({ target }) => setCurve(target.value)}>
          <option>tokens</option>
          <option>turns</option>
          <option>seconds</option>
        </select>
      </label>
      <Field name="horizon" label="up to" example="the most" />
    </>
  );
  return (
    <>
      <Card title="Progress and cost" actions={actions}>
        <EntrantTable
          label="Progress and cost"
          rows={leaderboard}
          figures={[
            ['Translated', ({ translated }) => translated],
            ['Compiling', ({ compiling }) => compiling],
            ['Area', ({ area }) => area],
            ['Tokens', (row) => row.tokens, tokens],
            ['Cost', ({ cost }) => cost, dollars],
            ['Cost per solve', ({ costPerSolve }) => costPerSolve, dollars],
          ]}
          notes={[
            `Area rewards passing early: it is the mean of passing over ${options.curve}, from 0 to ${end}.`,
            'Tokens and cost are for one attempt. Cost per solve includes the attempts that failed.',
            !isTimed && 'There is no speed, since none of these corpora has a workload.',
          ]}
        />
      </Card>
      {isTimed && (
        <Card title="Speed" subtitle="The C's time divided by the Rust's, as the harmonic mean over solves.">
          <EntrantTable
            label="Speed"
            rows={leaderboard}
            figures={speed}
            notes={['Opt@k is pass@k of the solves that are about as fast as the C, or faster.']}
          />
        </Card>
      )}
    </>
  );
}

function atK({ leaderboard }: Report, name: string, field: 'passAtK' | 'optAtK'): FigureColumn<Standing>[] {
  return (leaderboard[0]?.[field] ?? []).map(({ k }, index) => [`${name}@${k}`, (row) => row[field][index]]);
}
