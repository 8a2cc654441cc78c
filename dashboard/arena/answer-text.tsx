import type { ReactNode } from 'react';
import type { Citation } from '../../agent/ask/exchange.js';
import { Code } from '../parts/code.js';
import { blocksOf } from '../parts/fences.js';
import { Cite, placeOf } from './cited.js';

type Props = { text: string; citations: Citation[] };

/** A stretch of the text, by its offsets. */
type Stretch = { start: number; end: number };

const INLINE = /`(?<code>[^`\n]+)`|\*\*(?<strong>[^\s*`][^*`\n]*)\*\*|^#{1,6} (?<heading>[^`\n]+)$/dgm;

/** A model's words, with its code set as code and its citations as links. Nothing in them becomes markup. */
export function AnswerText({ text, citations }: Props): ReactNode {
  const blocks = blocksOf(text).map(({ start, end, code, language }) => {
    const within = citations.filter((each) => start <= each.start && each.start < end);
    if (code === undefined) {
      const prose = text.slice(start, end).trimStart();
      const offset = end - prose.length;
      const own = within.map((each) => ({ ...each, start: each.start - offset, end: each.end - offset }));
      return <Prose key={start} text={prose.trimEnd()} citations={own} />;
    }
    return (
      <div key={start}>
        <Code text={code} language={language} />
        <div className="arena-sources">
          {within.map((each) => (
            <Cite key={each.start} lines={each}>
              {placeOf(each)}
            </Cite>
          ))}
        </div>
      </div>
    );
  });
  return <div className="arena-answer">{blocks}</div>;
}

/** A citation may begin inside backticks and end outside them, so the two are found apart. */
function Prose({ text, citations }: Props): ReactNode {
  const runs = runsOf(text);
  const styled = (from: number, to: number): ReactNode[] =>
    runs
      .filter(({ start, end }) => Math.max(start, from) < Math.min(end, to))
      .map(({ Tag, start, end }) => <Tag key={start}>{text.slice(Math.max(start, from), Math.min(end, to))}</Tag>);
  return (
    <p>
      {citations.map((each, index) => (
        <span key={each.start}>
          {styled(citations[index - 1]?.end ?? 0, each.start)}
          <Cite lines={each}>{styled(each.start, each.end)}</Cite>
        </span>
      ))}
      {styled(citations.at(-1)?.end ?? 0, text.length)}
    </p>
  );
}

/** All of the text but Markdown's own marks. */
function runsOf(text: string): (Stretch & { Tag: 'span' | 'code' | 'strong' })[] {
  const runs: ReturnType<typeof runsOf> = [];
  let done = 0;
  for (const { 0: whole, index, indices } of text.matchAll(INLINE)) {
    const { code, strong, heading } = indices?.groups ?? {};
    const [start = 0, end = 0] = code ?? strong ?? heading ?? [];
    runs.push({ Tag: 'span', start: done, end: index }, { Tag: code ? 'code' : 'strong', start, end });
    done = index + whole.length;
  }
  return [...runs, { Tag: 'span', start: done, end: text.length }];
}
