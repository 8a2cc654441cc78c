import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Grade } from '../../graders/result.js';
import { groupBy, sum } from '../../system/collections.js';
import { count, percent } from '../../system/text.js';
import { FractionsBar } from '../parts/fractions.js';
import type { Named } from './addresses.js';
import { STATES, stateOf } from './function-state.js';

type Props = { grade: Pick<Grade, 'modules' | 'functions'>; hrefOf: (named: Named) => string };

/** A row for each module, and in it a tile for each function, as wide as it has lines, or as its name needs. */
export function FunctionMap({ grade: { modules, functions }, hrefOf }: Props): ReactNode {
  const byModule = groupBy(functions, ({ module }) => module);
  const linesIn = (some: Grade['functions']): number => sum(some.map(({ lines }) => lines));
  // The largest module fills a row, or several where its tiles would else be too small.
  const linesInRow = Math.max(1, ...[...byModule.values()].map((some) => linesIn(some) / Math.ceil(some.length / 16)));
  return (
    <div className="function-map">
      {modules.map(({ name, lines, progress }) => (
        <div key={name}>
          <div>
            <code>{name}</code>
            <span className="muted">
              {progress
                ? `${count(lines, 'line')} · ${percent(progress.passing)} passing`
                : 'no final probe reaches it'}
            </span>
            {progress && <FractionsBar progress={progress} />}
          </div>
          <div className="tiles">
            {byModule.get(name)?.map((each) => {
              const state = stateOf(each.progress);
              const label = `${each.name}, ${count(each.lines, 'line')}: ${STATES[state].meaning}`;
              const minWidth = `calc(${Math.min(100, (100 * each.lines) / linesInRow)}% - 3px)`;
              return (
                <Link
                  key={`${each.name}:${each.c.firstLine}`}
                  href={hrefOf(each)}
                  data-state={state}
                  title={label}
                  aria-label={label}
                  style={{ minWidth }}
                >
                  <b>{STATES[state].sign}</b> {each.name}
                </Link>
              );
            })}
          </div>
        </div>
      ))}
    </div>
  );
}
