import type { ReactNode } from 'react';
import type { ToolCall } from '../../../agent/events.js';
import { Badge } from '../../parts/badge.js';
import { languageOf } from '../../parts/code.js';
import { Folded } from '../folded.js';
import { briefTime } from '../wording.js';
import type { EventOf } from './entries.js';
import { Part } from './part.js';

type Props = {
  /** Without it, something came between the call and its result, or the agent is a tool itself. */
  call?: ToolCall;
  result?: EventOf<'tool-result'>;
  /** A diff then shows what the long arguments would. */
  hasDiff: boolean;
  children: ReactNode;
};

const LONGEST_INLINE = 90;

/** A tool call, what it did, and its result. */
export function CallView({ call, result, hasDiff, children }: Props): ReactNode {
  const given = argumentsOf(call?.arguments ?? '');
  const isWritten = ([name, value]: [string, string]): boolean =>
    ['content', 'old', 'new'].includes(name) || !isBrief(value);
  const brief = given.filter((each) => !isWritten(each));
  const path = given.find(([name]) => name === 'path')?.[1] ?? '';
  const output = result?.output ?? '';
  const isInline = isBrief(output) && !result?.isError;
  return (
    <Part sequence={result?.sequence} className="call">
      <div className="controls">
        <code>
          <b>{call?.name ?? 'Result'}</b>{' '}
          {brief.map(([name, value]) => (name === 'path' ? value : `${name}: ${value}`)).join('  ')}
        </code>
        {result?.isError && <Badge tone="bad">failed</Badge>}
        <span className="muted aside">
          {[isInline && output, briefTime(result?.seconds ?? 0)].filter(Boolean).join(' · ')}
        </span>
      </div>
      {!hasDiff &&
        given.filter(isWritten).map(([name, value]) => (
          <div key={name} className="labelled">
            <span>{name}</span>
            <Folded text={value} as={languageOf(path)} />
          </div>
        ))}
      {!isInline && (
        <Folded
          text={output}
          lines={call?.name === 'read_file' ? 5 : 10}
          as={result?.isError ? 'plain' : languageOf(path)}
        />
      )}
      {children}
    </Part>
  );
}

function isBrief(text: string): boolean {
  return text.length <= LONGEST_INLINE && !text.includes('\n');
}

/** A model may have written anything. */
function argumentsOf(written: string): [name: string, value: string][] {
  try {
    const parsed: unknown = JSON.parse(written.trim() || '{}') ?? {};
    if (typeof parsed !== 'object') return [['arguments', written]];
    const given = Object.entries(parsed as object).filter(([, value]) => value !== null);
    return given.map(([name, value]) => [name, typeof value === 'string' ? value : JSON.stringify(value)]);
  } catch {
    return [['arguments', written]];
  }
}
