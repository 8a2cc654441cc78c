import type { ReactNode } from 'react';
import type { Report } from '../../jobs/report/schema.js';
import { isPredictor } from '../../jobs/report/wording/entrants.js';
import { Controls } from '../leaderboard/controls.js';
import { LeftOut } from '../leaderboard/left-out.js';
import { useRanking } from '../leaderboard/scope.js';
import { Empty } from '../parts/empty.js';
import { Loaded } from '../parts/loaded.js';
import { useQueryValue } from '../url.js';
import { CorpusByCorpus } from './models-by-corpus.js';
import { Differences, SideBySide } from './models-figures.js';

/** Two entrants of the ranking, named by ?a= and ?b=. By default they are the first two. */
export function CompareModels(): ReactNode {
  const query = useRanking();
  return (
    <>
      {query.data?.runs.length !== 0 && <Controls />}
      <div className="board">
        <Loaded query={query}>{(report) => <Choice report={report} />}</Loaded>
      </div>
    </>
  );
}

function Choice({ report }: { report: Report }): ReactNode {
  const [[givenA, setA], [givenB, setB]] = [useQueryValue('a'), useQueryValue('b')];
  const ranked = [...report.leaderboard, ...report.outputPrediction.leaderboard].map(({ entrant }) => entrant);
  const names = [...new Set([...ranked, ...report.entrants.map(({ name }) => name)])];
  const predicts = (name: string): boolean => report.entrants.some((each) => each.name === name && isPredictor(each));
  const rivalOf = (name: string): string | undefined =>
    names.find((other) => other !== name && predicts(other) === predicts(name));
  const a = givenA || (givenB ? rivalOf(givenB) : names[0]);
  const b = givenB || (a && rivalOf(a));
  if (!a || !b) return <Empty title="It takes two models to compare." command="run CORPUS --model ANOTHER" />;
  // The other side is written down too, so that the address keeps its meaning when the ranking changes.
  const choose = (first: string, second: string): void => {
    setA(first);
    setB(second);
  };
  return (
    <>
      <div className="controls">
        <Picker label="Model A" value={a} names={names} onChange={(name) => choose(name, name === b ? a : b)} />
        <Picker label="Model B" value={b} names={names} onChange={(name) => choose(name === a ? b : a, name)} />
        <button type="button" onClick={() => choose(b, a)}>
          Swap
        </button>
      </div>
      <Pair a={a} b={b} />
    </>
  );
}

type PickerProps = { label: string; value: string; names: string[]; onChange: (name: string) => void };

function Picker({ label, value, names, onChange }: PickerProps): ReactNode {
  return (
    <label>
      {label}
      <select value={value} onChange={({ target }) => onChange(target.value)}>
        {[...new Set([...names, value])].map((name) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

function Pair({ a, b }: { a: string; b: string }): ReactNode {
  const query = useRanking({ a, b });
  return (
    <div className="board" aria-busy={query.isPlaceholderData}>
      <Loaded query={query}>
        {({ comparison, ...rest }) => {
          if (!comparison) return null;
          const report = { ...rest, comparison };
          const entrants = report.entrants.filter(({ name }) => name === comparison.a || name === comparison.b);
          return (
            <>
              <LeftOut report={{ ...report, entrants }} />
              <Differences comparison={comparison} />
              <div className="columns wide">
                <CorpusByCorpus report={report} comparison={comparison} />
                <SideBySide report={report} comparison={comparison} />
              </div>
            </>
          );
        }}
      </Loaded>
    </div>
  );
}
