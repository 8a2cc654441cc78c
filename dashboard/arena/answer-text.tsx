import type { ReactNode } from 'react';
import type { Citation } from '../../agent/ask/exchange.js';
import { Code, type Language } from '../parts/code.js';
import { Cite, placeOf } from './cited.js';

type Props = { text: string; citations: Citation[] };

/** A stretch of the text, by its offsets. */
type Stretch = { start: number; end: number };

/** One that is never closed runs to the end, as in an answer that was cut off. */
const FENCE = /^ *(?<ticks>`{3,}(?!`))(?<info>[^`\n]*)\n(?<code>[\s\S]*?)(?:^ *\k<ticks>`* *$|(?![\s\S]))/gm;
const INLINE = /`(?<code>[^`\n]+)`|\*\*(?<strong>[^\s*`][^*`\n]*)\*\*|^#{1,6} (?<heading>[^`\n]+)$/dgm;

const LANGUAGES = new Map<string, Language>(Object.entries({ c: 'c', h: 'c', rust: 'rust', rs: 'rust' } as const));

/** A model's words, with its code set as code and its citations as links. Nothing in them becomes markup. */
export function AnswerText({ text, citations }: Props): ReactNode {
  const blocks: ReactNode[] = [];
  const within = ({ start, end }: Stretch): Citation[] =>
    citations.filter((each) => start <= each.start && each.start < end);
  const addProse = (start: number, end: number): void => {
    const [offset, prose] = [end - text.slice(start, end).trimStart().length, text.slice(start, end).trim()];
    const own = within({ start, end }).map((each) => ({ ...each, start: each.start - offset, end: each.end - offset }));
    if (prose) blocks.push(<Prose key={`prose ${start}`} text={prose} citations={own} />);
  };
  let done = 0;
  for (const { 0: whole, index: start, groups: { info = '', code = '' } = {} } of text.matchAll(FENCE)) {
    addProse(done, start);
    done = start + whole.length;
    blocks.push(
      <div key={start}>
        <Code text={code} language={LANGUAGES.get(info.trim().toLowerCase())} />
        <div className="arena-sources">
          {within({ start, end: done }).map((each) => (
            <Cite key={each.start} lines={each}>
              {placeOf(each)}
            </Cite>
          ))}
        </div>
      </div>,
    );
  }
  addProse(done, text.length);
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
