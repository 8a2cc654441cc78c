import { dot, gridY, line, ruleY } from '@observablehq/plot';
import { keepPreviousData } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Report, Timeline } from '../../jobs/report/schema.js';
import { decimal } from '../../jobs/report/wording/cells.js';
import { count } from '../../system/text.js';
import { useApi } from '../api.js';
import { Chart } from '../parts/chart.js';
import { Empty } from '../parts/empty.js';
import { Loaded } from '../parts/loaded.js';
import { Card } from '../parts/page.js';
import { withQuery } from '../url.js';
import { Entrant, useColours } from './entrant.js';
import { NoteList } from './estimate.js';
import { useScope } from './scope.js';

export function PointsOverTime({ report }: { report: Report }): ReactNode {
  const query = useApi<Timeline>(withQuery('/api/ranking/points', useScope()), { placeholderData: keepPreviousData });
  return (
    <Card title="Dynamic Points over time" subtitle="A solve is worth less as more entrants solve that corpus.">
      {report.points.length < 2 ? (
        <Empty title="Points compare entrants, and there is only one." command="run CORPUS --model ANOTHER" />
      ) : (
        <Loaded query={query}>{(timeline) => <Lines timeline={timeline} />}</Loaded>
      )}
    </Card>
  );
}

function Lines({ timeline: { instants, changes } }: { timeline: Timeline }): ReactNode {
  const colourOf = useColours();
  const entrants = [...new Set(instants.toReversed().flatMap(({ points }) => points.map(({ entrant }) => entrant)))];
  // Where an entrant has no scored attempt, its line has a gap.
  const rows = instants.flatMap(({ at, points }) =>
    entrants.map((entrant) => {
      const figure = points.find((each) => each.entrant === entrant)?.points;
      const title = figure && `${entrant}\n${decimal(figure)}\nas of ${at.slice(0, 19).replace('T', ' ')} UTC`;
      // The newest entrant has no line yet, so its dot must be seen alone.
      const radius = at === instants.at(-1)?.at ? 5 : 2.5;
      return { entrant, at: new Date(at), points: figure?.value, colour: colourOf(entrant), title, radius };
    }),
  );
  const place = { x: 'at', y: 'points' };
  const marks = [
    gridY(),
    ruleY([0], { stroke: 'var(--line)' }),
    line(rows, { ...place, z: 'entrant', stroke: 'colour', strokeWidth: 2, curve: 'step-after' }),
    dot(rows, { ...place, fill: 'colour', r: 'radius', title: 'title', tip: true }),
  ];
  return (
    <>
      <Chart
        label="Each entrant's Dynamic Points over time. The ranking has the latest."
        options={{
          marks,
          height: 300,
          marginBottom: 40,
          marginTop: 28,
          x: { label: null, inset: 8, ticks: 6 },
          y: { label: 'points', nice: true },
          r: { type: 'identity' },
          color: { type: 'identity' },
        }}
      />
      <span className="legend">
        {entrants.map((entrant) => (
          <Entrant key={entrant} name={entrant} />
        ))}
      </span>
      <NoteList
        notes={[
          'The first scored attempt at a corpus counts. A solve earns base points × measured difficulty, and up to 1 for speed.',
          changes > instants.length &&
            `Drawn at ${instants.length} of the ${count(changes, 'time')} at which a verdict was stored or changed, in UTC.`,
        ]}
      />
    </>
  );
}
