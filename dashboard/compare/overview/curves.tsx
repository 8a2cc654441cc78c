import { type ReactNode, useMemo } from 'react';
import type { Curve } from '../../../server/attempts/schema.js';
import { translatorOf } from '../../../system/text.js';
import { useApi } from '../../api.js';
import { attemptApi } from '../../attempt/addresses.js';
import { CurveChart, type Fraction, useAxis } from '../../attempt/curve.js';
import { SERIES } from '../../parts/chart.js';
import { FRACTIONS } from '../../parts/fractions.js';
import { Loaded } from '../../parts/loaded.js';
import { Card } from '../../parts/page.js';
import { useQueryValue } from '../../url.js';
import type { Both } from '../sides.js';

export function Curves({ both: { a, b } }: { both: Both }): ReactNode {
  const [first, second] = [useApi<Curve>(`${attemptApi(a.id)}/curve`), useApi<Curve>(`${attemptApi(b.id)}/curve`)];
  const series = useMemo(
    () => [
      { name: `A: ${translatorOf(a)}`, points: first.data?.points ?? [], spent: a },
      { name: `B: ${translatorOf(b)}`, points: second.data?.points ?? [], spent: b },
    ],
    [a, b, first.data, second.data],
  );
  const [axis, buttons] = useAxis(series);
  const [wanted, setWanted] = useQueryValue('fraction');
  const fraction: Fraction = FRACTIONS.find((each) => each === wanted) ?? 'passing';
  const choice = (
    <select aria-label="Fraction" value={fraction} onChange={({ target }) => setWanted(target.value)}>
      {FRACTIONS.map((each) => (
        <option key={each}>{each}</option>
      ))}
    </select>
  );
  return (
    <Card
      title="Progress"
      subtitle="The line is practice, and the dot the verdict."
      actions={
        <>
          {choice}
          {buttons}
        </>
      }
    >
      <Loaded query={first}>
        {() => <Loaded query={second}>{() => <CurveChart series={series} axis={axis} fraction={fraction} />}</Loaded>}
      </Loaded>
      <span className="legend">
        {series.map(({ name, points }, index) => (
          <span key={name}>
            <i style={{ background: SERIES[index] }} />
            {name}
            {!points.some((point) => point[axis] !== null) && ', with nothing to draw here'}
          </span>
        ))}
      </span>
    </Card>
  );
}
