import type { ReactNode } from 'react';
import { finePercent } from '../../system/figures.js';

export function Meter({ share, children }: { share: number | null; children?: ReactNode }): ReactNode {
  if (share === null) return '–';
  return (
    <span className="meter">
      <span className="fractions" aria-hidden="true">
        <span style={{ width: `${100 * share}%` }} />
      </span>
      {children ?? finePercent(share)}
    </span>
  );
}

/** As counts, since a share would hide how small the sample is. */
export function Caught({ caught, tried }: { caught: number; tried: number }): ReactNode {
  return (
    <Meter share={tried === 0 ? null : caught / tried}>
      {caught} of {tried}
    </Meter>
  );
}
