import { dot, line, type PlotOptions, pointer, ruleY, tip } from '@observablehq/plot';
import { type PointerEvent, type ReactNode, useMemo } from 'react';
import type { Attempt, Curve } from '../../server/attempts/schema.js';
import { clock, compact, whole } from '../../system/figures.js';
import { count, percent } from '../../system/text.js';
import { Chart, SERIES } from '../parts/chart.js';
import { FRACTIONS } from '../parts/fractions.js';
import { useQueryValue } from '../url.js';

export type Axis = keyof typeof AXES;
export type Fraction = (typeof FRACTIONS)[number];

/** With `spent`, the line goes on to where the attempt is now. */
export type Series = Curve & { name: string; spent?: Pick<Attempt, Axis> };

type Point = Curve['points'][number];

/** `onPick` gets the sequence of the grade that is clicked. */
type Props = { series: Series[]; axis: Axis; fraction?: Fraction; onPick?: (sequence: number) => void };

const AXES = {
  turns: { name: 'Turns', tick: whole },
  tokens: { name: 'Tokens', tick: compact },
  seconds: { name: 'Time', tick: clock },
};

/** The chart's own label speaks for its marks. */
const ariaHidden = 'true';

const NOTHING = { translated: 0, compiling: 0, passing: 0, safe: 0 };

/** One attempt shows all four fractions. Several show one `fraction` each, in the colours of `SERIES`. */
export function CurveChart({ series, axis, fraction = 'passing', onPick }: Props): ReactNode {
  const options = useMemo(() => optionsFor(series, axis, fraction), [series, axis, fraction]);
  const shown = series.length === 1 ? 'The four fractions' : `The ${fraction} fraction`;
  const pick = ({ currentTarget }: PointerEvent<HTMLElement>): void => {
    // Plot keeps the datum that its tip shows as the drawing's `value`.
    const point = (currentTarget.querySelector('svg') as { value?: Point | null } | null)?.value;
    if (point) onPick?.(point.sequence);
  };
  return (
    <div className={onPick && 'pickable'} onPointerUp={(event) => event.button === 0 && pick(event)}>
      <Chart label={`${shown} of ${series.map(({ name }) => name).join(' and ')}, over ${axis}`} options={options} />
    </div>
  );
}

/** The axis that `?over=` names, or else the first along which something is known, and the buttons that change it. */
export function useAxis(series: Series[]): [axis: Axis, buttons: ReactNode] {
  const [wanted, setWanted] = useQueryValue('over');
  const all = Object.keys(AXES) as Axis[];
  const known = all.filter((axis) => series.some(({ points }) => points.some((point) => point[axis])));
  const axis = known.find((each) => each === wanted) ?? known[0] ?? 'seconds';
  const buttons = all.map((each) => (
    <button
      key={each}
      type="button"
      aria-pressed={each === axis}
      disabled={!known.includes(each)}
      onClick={() => setWanted(each)}
    >
      {AXES[each].name}
    </button>
  ));
  return [axis, buttons];
}

function optionsFor(series: Series[], axis: Axis, fraction: Fraction): PlotOptions {
  const lines = series.flatMap((each, index) =>
    series.length > 1
      ? [{ each, name: fraction, colour: SERIES[index], width: index === 0 ? 5 : 2 }]
      : // The fractions are often equal, and the later ones are thinner so that all stay visible.
        FRACTIONS.map((name, rank) => ({ each, name, colour: `var(--${name})`, width: 7.5 - 2 * rank })),
  );
  const marks = lines.flatMap(({ each, name, colour, width }) => {
    const place = { ariaHidden, x: axis, y: ({ progress }: Point) => progress[name] };
    const verdicts = each.points.filter(({ provisional }) => !provisional).slice(-1);
    return [
      line(pathOf(each, axis), { ...place, curve: 'step-after', stroke: colour, strokeWidth: width }),
      dot(verdicts, { ...place, r: 3 + width / 2, fill: colour }),
    ];
  });
  const points = series.flatMap(({ name, points }) => points.map((point) => ({ ...point, name })));
  return {
    marginRight: 24,
    marginLeft: 46,
    x: {
      label: AXES[axis].name,
      tickSize: 0,
      tickPadding: 8,
      tickFormat: (value) => (Number.isInteger(value) ? AXES[axis].tick(value) : ''),
      labelAnchor: 'center',
      labelArrow: 'none',
    },
    y: { domain: [0, 1], tickFormat: percent, ticks: 4, tickSize: 0, grid: true, label: null },
    marginBottom: 40,
    marks: [
      ruleY([0], { ariaHidden, stroke: 'var(--line)' }),
      ...marks,
      tip(
        points,
        pointer({
          ariaHidden,
          x: axis,
          y: ({ progress }: Point) => progress[fraction],
          title: describe,
          maxRadius: 120,
        }),
      ),
    ],
  };
}

function pathOf({ points, spent }: Series, axis: Axis): Pick<Point, 'progress'>[] {
  const end = spent && points.length > 0 ? [{ ...(points.at(-1) as Point), [axis]: spent[axis] }] : [];
  return [{ [axis]: 0, progress: NOTHING }, ...points, ...end];
}

function describe({ name, provisional, turns, tokens, seconds, progress }: Point & { name: string }): string {
  const spent = [turns && count(turns, 'turn'), tokens && `${compact(tokens)} tokens`, clock(seconds)].filter(Boolean);
  const fractions = FRACTIONS.map((each) => `${each} ${percent(progress[each])}`);
  return [`${name}, ${provisional ? 'in practice' : 'verdict'}`, spent.join(' · '), ...fractions].join('\n');
}
