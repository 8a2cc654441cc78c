import { type ReactNode, useMemo } from 'react';
import { useLocation } from 'wouter';
import type { Attempt, Curve } from '../../../server/attempts/schema.js';
import { count } from '../../../system/text.js';
import { useApi } from '../../api.js';
import { FractionsLegend } from '../../parts/fractions.js';
import { Loaded } from '../../parts/loaded.js';
import { Card } from '../../parts/page.js';
import { attemptApi, eventHref, functionHref } from '../addresses.js';
import { CurveChart, useAxis } from '../curve.js';
import { FunctionMap } from '../function-map.js';
import { StatesLegend } from '../function-state.js';
import { Probes } from './probes.js';
import { QuestionsCard } from './questions.js';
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
      {agent === 'predict-output' && <QuestionsCard attempt={attempt} />}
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
            subtitle={`${provisional ? 'From the latest grade in practice' : 'From the verdict'}. A tile is a C function, and a long one is wide.`}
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

function Progress({ attempt: { id, turns, tokens, seconds } }: { attempt: Attempt }): ReactNode {
  const [, navigate] = useLocation();
  const query = useApi<Curve>(`${attemptApi(id)}/curve`);
  const series = useMemo(
    () => [{ name: id, points: query.data?.points ?? [], spent: { turns, tokens, seconds } }],
    [id, turns, tokens, seconds, query.data],
  );
  const [axis, buttons] = useAxis(series);
  return (
    <Card title="Progress" subtitle="Shares of the C's lines. The dot is the verdict." actions={buttons}>
      <Loaded query={query}>
        {() => <CurveChart series={series} axis={axis} onPick={(event) => navigate(eventHref(id, event))} />}
      </Loaded>
      <FractionsLegend />
    </Card>
  );
}
