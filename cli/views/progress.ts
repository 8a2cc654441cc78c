import type { Grade, Progress } from '../../graders/result.js';
import { percent } from '../../system/text.js';
import { table } from './table.js';

export const FRACTIONS = ['translated', 'compiling', 'passing', 'safe'] as const;

const BAR_WIDTH = 6;

/** One cell for each fraction. */
export function progressCells(progress: Progress | null): string[] {
  return FRACTIONS.map((name) => {
    if (!progress) return '';
    const bar = '█'.repeat(Math.floor(progress[name] * BAR_WIDTH + 1e-9)).padEnd(BAR_WIDTH, '░');
    return `${bar} ${percent(progress[name]).padStart(4)}`;
  });
}

export function modulesTable({ modules, lines }: Grade): string {
  const rows = modules.map((module) => [module.name, String(module.lines), ...progressCells(module.progress)]);
  const unchecked = `\nNo final probe reaches ${lines.unchecked} more of the C's lines, so those are unchecked.`;
  return table([['module', 'lines', ...FRACTIONS], ...rows], { right: [1] }) + (lines.unchecked > 0 ? unchecked : '');
}
