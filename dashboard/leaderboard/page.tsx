import type { ReactNode } from 'react';
import type { Report } from '../../jobs/report/schema.js';
import { Empty } from '../parts/empty.js';
import { Loaded } from '../parts/loaded.js';
import { Page } from '../parts/page.js';
import { ByCorpus } from './by-corpus.js';
import { Controls, Field } from './controls.js';
import { ScoreAgainstCost } from './cost-chart.js';
import { Hacks } from './hacks.js';
import { LeftOut, TurnOn } from './left-out.js';
import { SignsOfMemory } from './memory.js';
import { PointsOverTime } from './points-chart.js';
import { OutputPrediction } from './prediction.js';
import { useRanking } from './scope.js';
import { ProgressAndCost, Standings } from './standings.js';

export default function LeaderboardPage(): ReactNode {
  const query = useRanking();
  if (query.data?.runs.length === 0) {
    return (
      <Page title="Leaderboard">
        <Empty title="There is no run to rank yet." command="run wringer --model NAME" />
      </Page>
    );
  }
  return (
    <Page title="Leaderboard">
      <Controls>
        <Field name="k" label="pass@k for" example="1, 5" isList />
      </Controls>
      {/* A cutoff that is refused must stay within reach. */}
      {query.isError && location.search.includes('cutoff=') && (
        <div className="controls">
          <Field name="cutoff" label="Cutoffs" example="MODEL=YYYY-MM, MODEL=YYYY-MM" isList />
        </div>
      )}
      <div className="board" aria-busy={query.isPlaceholderData}>
        <Loaded query={query}>{(report) => <Board report={report} />}</Loaded>
      </div>
    </Page>
  );
}

function Board({ report }: { report: Report }): ReactNode {
  const { leaderboard, variants, cutoffs, outputPrediction } = report;
  const isRanked = leaderboard.length > 0;
  const isPredicted = outputPrediction.leaderboard.length + outputPrediction.variants.length > 0;
  return (
    <>
      <LeftOut report={report} />
      {!isRanked && !isPredicted && <NothingScored report={report} />}
      {isRanked && (
        <>
          <Standings report={report} />
          <div className="columns wide">
            <PointsOverTime report={report} />
            <ScoreAgainstCost report={report} />
          </div>
          <ByCorpus report={report} />
        </>
      )}
      {(isRanked || variants.length > 0) && <SignsOfMemory variants={variants} cutoffs={cutoffs} />}
      {isRanked && (
        <>
          <Hacks report={report} />
          <ProgressAndCost report={report} />
        </>
      )}
      {(isRanked || isPredicted) && <OutputPrediction report={report} />}
    </>
  );
}

function NothingScored({ report: { entrants, options, runs } }: { report: Report }): ReactNode {
  if (options.includeIncomplete || !entrants.some(({ originals }) => originals.incomplete > 0)) {
    return (
      <Empty title="There is nothing to rank." command="run CORPUS --model NAME">
        It takes a verdict on an original corpus, within the dates above.
      </Empty>
    );
  }
  return (
    <Empty
      title="No verdict so far rests on all of its corpus's inputs."
      command={`regrade ${runs.length === 1 ? runs[0] : 'RUN'}`}
    >
      <TurnOn name="includeIncomplete">Rank them as they are</TurnOn> or grade them in full:
    </Empty>
  );
}
