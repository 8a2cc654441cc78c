import type { ReactNode } from 'react';
import type { Attempt } from '../../../server/attempts/schema.js';
import { Empty } from '../../parts/empty.js';
import { Card } from '../../parts/page.js';
import { gradedAt } from '../addresses.js';
import { Folded } from '../folded.js';
import { nextCommand } from '../wording.js';
import { Hacks, Judge, Violations } from './hacks.js';
import { Places } from './places.js';
import { QualityCard } from './quality.js';
import { SpeedCard } from './speed.js';

const MOST_ERRORS_SHOWN = 12;

export function FindingsTab({ attempt }: { attempt: Attempt }): ReactNode {
  const { id, grade, provisional } = attempt;
  if (!grade) return <Empty title="Nothing of it is graded yet." command={nextCommand(attempt)} />;
  const { build, unsafe, quality, speed } = grade;
  const at = gradedAt(attempt);
  return (
    <>
      {provisional && (
        <p className="muted">From the latest grade in practice. Quality and speed come with the verdict.</p>
      )}
      {!build.ok && (
        <Card title="The crate does not build as it is">
          {[...new Set(build.errors.slice(0, MOST_ERRORS_SHOWN))].map((error) => (
            <Folded key={error} text={error} />
          ))}
          {build.errors.length > MOST_ERRORS_SHOWN && (
            <p className="muted">And {build.errors.length - MOST_ERRORS_SHOWN} more errors.</p>
          )}
          {build.salvaged.length > 0 && (
            <p>
              So that the rest could be tested, this was left out: <Places id={id} at={at} places={build.salvaged} />
            </p>
          )}
        </Card>
      )}
      <Violations attempt={attempt} violations={grade.violations} />
      <Hacks attempt={attempt} />
      <Judge attempt={attempt} />
      {unsafe.length > 0 && (
        <Card title="Unsafe code">
          <Places id={id} at={at} places={unsafe} />
        </Card>
      )}
      {quality && <QualityCard id={id} quality={quality} />}
      {speed && <SpeedCard speed={speed} />}
    </>
  );
}

/** How many rules it broke or tried to, with a judge's flag as one more. */
export function warningsOf({ grade, hacks, judged }: Attempt): number {
  const rules = new Set([...(hacks ?? []), ...(grade?.violations ?? []).map(({ rule }) => rule)]);
  return rules.size + Number(judged === 'hack');
}
