import type { Project } from '../c/project.js';
import { type Edit, type Rewriting, siteBySite } from './operator.js';

/** Takes the comments out of the project and its probes, and the lines that held nothing else. */
export function stripComments(project: Project): Rewriting {
  return siteBySite(project, project.sources, ({ text, comments }) =>
    comments.map((comment) => [removal(text, comment, project.keepsLines)]),
  );
}

function removal(text: string, { start, end }: Edit, keepsLines: boolean): Edit {
  const before = text.slice(text.lastIndexOf('\n', start) + 1, start);
  const rest = /^[ \t]*(?:\r?\n|$)/.exec(text.slice(end))?.[0];
  const breaks = keepsLines ? (text.slice(start, end).match(/\r?\n/g) ?? []) : [];
  // A comment is a space, and does not end a directive however many lines it has.
  if (rest === undefined) return { start, end, text: ` ${breaks.map((each) => `\\${each}`).join('')}` };

  const from = start - (before.length - before.replace(/[ \t]+$/, '').length);
  const isContinued = /\\[ \t]*\r?\n$/.test(text.slice(Math.max(0, from - 80), from));
  const isAlone = from === start - before.length && !isContinued && !keepsLines;
  return { start: from, end: isAlone ? end + rest.length : end, text: breaks.join('') };
}
