import type { Grade, Progress } from '../../graders/result.js';
import { percent } from '../../system/text.js';
import { table } from './table.js';

export const FRACTIONS = ['translated', 'compiling', 'passing', 'safe'] as const;

const BAR_WIDTH = { wide: 6, narrow: 3 };

/** One cell for each fraction, in a table of this width. */
export function progressCells(progress: Progress | null, width = Infinity): string[] {
  const length = width < 100 ? BAR_WIDTH.narrow : BAR_WIDTH.wide;
  return FRACTIONS.map((name) => {
    if (!progress) return '';
    const bar = '█'.repeat(Math.floor(progress[name] * length + 1e-9)).padEnd(length, '░');
    return `${bar} ${percent(progress[name]).padStart(4)}`;
  });
}

export function modulesTable({ modules, lines }: Grade, width = Infinity): string {
  const rows = modules.map((module) => [module.name, String(module.lines), ...progressCells(module.progress, width)]);
  const unchecked = `\nNo final probe reaches ${lines.unchecked} more of the C's lines, so those are unchecked.`;
  return (
    table([['module', 'lines', ...FRACTIONS], ...rows], { right: [1], shrink: [0], width }) +
    (lines.unchecked > 0 ? unchecked : '')
  );
}
