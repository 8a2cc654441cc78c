import type { Place } from '../place.js';

/** Lines and columns count from 1, and columns are in code points. */
export type Location = Place & { column: number };

export type Diagnostic = {
  level: string;
  /** An error code such as `E0308`, or the name of a lint. */
  code: string | undefined;
  message: string;
  rendered: string;
  /** What rustc blames. For code that a macro made, where the macro was called. */
  location: Location | undefined;
};

type Span = {
  file_name: string;
  line_start: number;
  column_start: number;
  is_primary: boolean;
  expansion: { span: Span } | null;
};

type Message = { level: string; message: string; rendered: string; code: { code: string } | null; spans: Span[] };

/** From the output of `cargo --message-format=json`. */
export function parseDiagnostics(output: string): Diagnostic[] {
  return (
    output
      .split('\n')
      .filter((line) => line.startsWith('{"reason":"compiler-message"') && line.endsWith('}'))
      .map((line) => JSON.parse(line) as { package_id: string; message: Message })
      // A dependency answers for its own unsafe code, as the standard library does.
      .filter(({ package_id, message }) => !package_id.startsWith('registry+') || message.level === 'error')
      .map(({ message }) => message)
      .filter(
        ({ level, message }) => level !== 'failure-note' && !/^(aborting due to|\d+ warnings? emitted)/.test(message),
      )
      .map(({ level, message, rendered, code, spans }) => ({
        level,
        code: code?.code,
        message,
        rendered: rendered.trimEnd(),
        location: locationOf(spans),
      }))
  );
}

export function isError({ level }: Diagnostic): boolean {
  return level.startsWith('error');
}

function locationOf(spans: Span[]): Location | undefined {
  const primaryFirst = spans.toSorted((a, b) => Number(b.is_primary) - Number(a.is_primary));
  const ours = primaryFirst.map(callSiteOf).find((span) => !span.file_name.startsWith('/'));
  return ours && { file: ours.file_name, line: ours.line_start, column: ours.column_start };
}

function callSiteOf(span: Span): Span {
  return span.expansion ? callSiteOf(span.expansion.span) : span;
}
