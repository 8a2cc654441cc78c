import type { ReactNode } from 'react';
import type { BattleHead } from '../../server/arena/schema.js';
import { Badge } from '../parts/badge.js';
import { Card } from '../parts/page.js';

type Side = 'left' | 'right';
type Props = { battle: BattleHead; aside: (side: Side) => ReactNode; children: (side: Side) => ReactNode };

const TITLES = { left: 'Left', right: 'Right' };

/** The two sides, next to each other at any width, since one below the other would be read less. */
export function Pair({ battle: { names, vote }, aside, children }: Props): ReactNode {
  return (
    <div className="arena-pair">
      {(['left', 'right'] as const).map((side) => (
        <Card
          key={side}
          title={names ? `${TITLES[side]}: ${names[side]}` : TITLES[side]}
          actions={
            <>
              {vote?.choice === side && <Badge tone="good">won</Badge>}
              {aside(side)}
            </>
          }
        >
          {children(side)}
        </Card>
      ))}
    </div>
  );
}
