import type { ReactNode } from 'react';
import type { FunctionPair } from '../../jobs/function-pairs.js';
import type { Attempt } from '../../server/attempts/schema.js';
import { fileHref, gradedAt } from '../attempt/addresses.js';
import { useFunctions } from '../attempt/code/tab.js';
import { STATES, StateSign, stateOf } from '../attempt/function-state.js';
import { SourcePane } from '../attempt/source-pane.js';
import type { Range } from '../parts/code.js';
import { Empty } from '../parts/empty.js';
import { Loaded } from '../parts/loaded.js';
import { Card } from '../parts/page.js';
import { Scroller } from '../parts/table.js';
import { differentLines } from './different-lines.js';
import { type Match, matchFunctions } from './matches.js';
import { type Both, LETTERS, Letter, SIDES, type Side } from './sides.js';

/** One function's two translations beside each other, with its C. */
export function Translations({ both, wanted }: { both: Both; wanted: string }): ReactNode {
  const [first, second] = [useFunctions(both.a), useFunctions(both.b)];
  const show = (a: FunctionPair[], b: FunctionPair[]): ReactNode => {
    const match = matchFunctions({ a, b }).find(({ key }) => key === wanted);
    if (match) return <Panes both={both} match={match} />;
    return <Empty title={`Neither has a graded function ${wanted}.`}>Choose one from the list.</Empty>;
  };
  return (
    <Loaded query={first}>{(a) => <Loaded query={second}>{(b) => show(a.functions, b.functions)}</Loaded>}</Loaded>
  );
}

function Panes({ both, match }: { both: Both; match: Match<FunctionPair> }): ReactNode {
  const { name, a, b } = match;
  const isOtherC = a && b && a.c.text !== b.c.text;
  const isSameRust = a?.rust && a.rust.text === b?.rust?.text;
  const marks = a?.rust && b?.rust ? differentLines(a.rust, b.rust) : undefined;
  const isMarked = SIDES.some((side) => marks?.[side].length);
  const notes = [
    isMarked && 'The lines on which their Rust differs are marked.',
    isOtherC && 'Its C is not the same in the two.',
    isSameRust && 'The two wrote the same Rust for it.',
  ];
  return (
    <Card
      title={name}
      subtitle={notes.filter(Boolean).join(' ')}
      actions={
        <span className="muted">
          <kbd>j</kbd> <kbd>k</kbd> next and previous
        </span>
      }
    >
      <Scroller key={match.key} label="The two translations">
        <div className="source-panes">
          {SIDES.map((side) => (
            <Rust key={side} side={side} attempt={both[side]} pair={match[side]} marked={marks?.[side]} />
          ))}
        </div>
      </Scroller>
      <div className="source-panes">
        {isOtherC ? (
          SIDES.map((side) => (
            <SourcePane key={side} title={`C of ${LETTERS[side]}`} excerpt={match[side]?.c ?? null} />
          ))
        ) : (
          <SourcePane title="C" excerpt={(a ?? b)?.c ?? null} />
        )}
      </div>
    </Card>
  );
}

type RustProps = { side: Side; attempt: Attempt; pair?: FunctionPair; marked?: Range[] };

function Rust({ side, attempt, pair, marked }: RustProps): ReactNode {
  if (!pair) {
    const why = attempt.grade ? 'has no function of this name in its grade' : 'has no grade';
    return <Empty title={`${LETTERS[side]} ${why}.`} />;
  }
  const { rust, progress } = pair;
  const state = stateOf(progress);
  return (
    <SourcePane
      title={
        <>
          <Letter side={side} /> Rust <StateSign state={state} /> <span className="muted">{STATES[state].meaning}</span>
        </>
      }
      excerpt={rust}
      marked={marked}
      href={rust ? fileHref(attempt.id, { file: rust.file, line: rust.firstLine, at: gradedAt(attempt) }) : undefined}
    />
  );
}
