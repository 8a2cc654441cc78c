import { setImmediate as letOthersRun } from 'node:timers/promises';
import { runInNewContext } from 'node:vm';
import { hasCode, messageOf } from '../system/errors.js';
import { linesOf } from '../system/text.js';
import { ToolError, type WorkspaceView } from './workspace.js';

const MOST_MATCHES = 100;

/** A search takes its time in slices, so that a server, or other attempts, go on meanwhile. */
const SLICE_MS = 100;
const MOST_SLICES = 20;

/** The lines of all files that match a model's regular expression. */
export async function search(workspace: WorkspaceView, pattern: string): Promise<string> {
  const lines = workspace
    .files()
    .flatMap(([path, text]) => linesOf(text).map((line, index) => ({ path, index, line })));
  const found = await matching(lines, pattern);
  const shown = found
    .slice(0, MOST_MATCHES)
    .map(({ path, index, line }) => `${path}:${index + 1}: ${line.slice(0, 300)}`);
  const more = found.length > MOST_MATCHES ? [`[${found.length - MOST_MATCHES} more]`] : [];
  return [...shown, ...more].join('\n') || 'No line matches.';
}

async function matching<Line extends { line: string }>(lines: Line[], pattern: string): Promise<Line[]> {
  const matches: boolean[] = [];
  const goOn = (): void => {
    const expression = new RegExp(pattern);
    for (const { line } of lines.slice(matches.length)) matches.push(expression.test(line));
  };
  for (let slice = 0; slice < MOST_SLICES; slice++) {
    await letOthersRun();
    try {
      // Only `vm` can interrupt a pattern that backtracks for ever.
      runInNewContext('goOn()', { goOn }, { timeout: SLICE_MS });
      return lines.filter((_, index) => matches[index]);
    } catch (error) {
      if (!hasCode(error, 'ERR_SCRIPT_EXECUTION_TIMEOUT')) throw new ToolError(messageOf(error));
    }
  }
  throw new ToolError('That pattern takes too long.');
}
