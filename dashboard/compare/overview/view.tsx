import type { ReactNode } from 'react';
import type { Both } from '../sides.js';
import { Curves } from './curves.js';
import { Figures } from './figures.js';
import { Functions } from './functions.js';
import { Probes } from './probes.js';
import { Settings } from './settings.js';

export function Overview({ both }: { both: Both }): ReactNode {
  const isGraded = both.a.grade !== null || both.b.grade !== null;
  return (
    <>
      <div className="columns">
        <Figures both={both} />
        {isGraded && <Curves both={both} />}
      </div>
      {isGraded && <Functions both={both} />}
      <div className="columns">
        {isGraded && <Probes both={both} />}
        <Settings both={both} />
      </div>
    </>
  );
}
