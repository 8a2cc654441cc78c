import type { ReactNode } from 'react';
import { groupBy } from '../../system/collections.js';
import { Choice } from '../attempt/code/tab.js';
import { nextCommand } from '../attempt/wording.js';
import { useKeys } from '../keys.js';
import { Empty } from '../parts/empty.js';
import { useQueryValue } from '../url.js';
import { differs, matchesOf, Signs } from './matches.js';
import { type Both, useHrefWith } from './sides.js';
import { Translations } from './translations.js';

/** The function that `?function=` names, or else the first on which the two differ. */
export function CodeView({ both }: { both: Both }): ReactNode {
  const [[wanted, setWanted], [only, setOnly]] = [useQueryValue('function'), useQueryValue('only')];
  const hrefWith = useHrefWith();
  const all = matchesOf(both);
  const different = all.filter(differs);
  const listed = only === 'different' ? different : all;
  const key = wanted || (different[0] ?? all[0])?.key;
  const move = (by: number): void => {
    const next = listed[listed.findIndex((each) => each.key === key) + by];
    if (next) setWanted(next.key);
  };
  useKeys({ j: () => move(1), k: () => move(-1) });

  if (!key || all.length === 0) {
    return <Empty title="Neither has a graded function." command={nextCommand(both.a) ?? nextCommand(both.b)} />;
  }
  return (
    <div className="beside-list">
      <nav aria-label="Functions">
        <label className="controls muted">
          <input
            type="checkbox"
            checked={only === 'different'}
            onChange={({ target }) => setOnly(target.checked ? 'different' : '')}
          />
          Only different results ({different.length})
        </label>
        {[...groupBy(listed, ({ module }) => module)].map(([module, some]) => (
          <div key={module}>
            <h3>{module}</h3>
            {some.map((each) => (
              <Choice key={each.key} href={hrefWith({ function: each.key })} isCurrent={each.key === key}>
                <Signs match={each} /> {each.name}
              </Choice>
            ))}
          </div>
        ))}
      </nav>
      <div className="translations">
        <Translations both={both} wanted={key} />
      </div>
    </div>
  );
}
