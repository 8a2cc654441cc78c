import { type ReactNode, useMemo } from 'react';
import type { Attempt, Curve } from '../../../server/attempts/schema.js';
import { count } from '../../../system/text.js';
import { useApi } from '../../api.js';
import { Empty } from '../../parts/empty.js';
import { FractionsLegend } from '../../parts/fractions.js';
import { Loaded } from '../../parts/loaded.js';
import { Card } from '../../parts/page.js';
import { attemptApi, functionHref } from '../addresses.js';
import { CurveChart, useAxis } from '../curve.js';
import { FunctionMap } from '../function-map.js';
import { StatesLegend } from '../function-state.js';
import { nextCommand } from '../wording.js';
import { Probes } from './probes.js';
import { Settings } from './settings.js';
import { Standing } from './standing.js';
import { Steps } from './steps.js';

export function OverviewTab({ attempt }: { attempt: Attempt }): ReactNode {
  const { id, grade, agent, steps, provisional } = attempt;
  // Without steps nothing is graded before the verdict, so there is no curve to draw.
  const hasCurve = grade !== null && steps.length > 0;
  return (
    <>
      <Standing attempt={attempt} />
      {!grade && agent !== 'predict-output' && (
        <Empty title="Nothing of it is graded yet." command={nextCommand(attempt)} />
      )}
      {steps.length > 0 && (
        <div className="columns">
          {hasCurve && <Progress attempt={attempt} />}
          <Steps attempt={attempt} />
        </div>
      )}
      {grade && (
        <>
          <Card
            title="Modules and functions"
            subtitle={`${provisional ? 'From the latest grade in practice' : 'From the verdict'}. A tile is a C function, and wider the more lines it has.`}
            actions={<StatesLegend />}
          >
            <FunctionMap grade={grade} hrefOf={(named) => functionHref(id, named)} />
            {grade.lines.unchecked > 0 && (
              <p className="muted">
                Unchecked, as no final probe reaches them: {count(grade.lines.unchecked, 'more line')} of the C.
              </p>
            )}
          </Card>
          <Probes id={id} probes={grade.probes} />
        </>
      )}
      <Settings attempt={attempt} />
    </>
  );
}

function Progress({ attempt }: { attempt: Attempt }): ReactNode {
  const query = useApi<Curve>(`${attemptApi(attempt.id)}/curve`);
  const series = useMemo(
    () => [{ name: attempt.id, points: query.data?.points ?? [], spent: attempt }],
    [attempt, query.data],
  );
  const [axis, buttons] = useAxis(series);
  return (
    <Card
      title="Progress"
      subtitle="Shares of the C's lines. The line is practice, and the dot the verdict."
      actions={buttons}
    >
      <Loaded query={query}>{() => <CurveChart series={series} axis={axis} />}</Loaded>
      <FractionsLegend />
    </Card>
  );
}
