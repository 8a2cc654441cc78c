import type { Notes } from '../../../jobs/report/wording/cells.js';
import { indent, paragraphs } from '../../../system/text.js';
import { wrap } from '../lines.js';
import { table } from '../table.js';

/** All of it is plain text. */
export type Section = {
  title: string;
  header?: string[];
  rows?: string[][];
  /** How many columns say what a row is about. The rest are figures. */
  labels?: number;
  notes: Notes;
};

export function toTerminal(sections: Section[], width: number): string {
  const textOf = ({ title, header = [], rows = [], labels = 1, notes }: Section): string => {
    const cells = [header, ...rows].map((row) => row.map(flat));
    const lines = notes.flatMap((note) => (note ? wrap(flat(note), width - 4).replaceAll('\n', '\n  ') : []));
    const body = paragraphs(...(rows.length > 0 ? fitted(cells, labels, width - 2) : []), lines.join('\n'));
    return `${wrap(flat(title), width)}\n${indent(body)}`.trimEnd();
  };
  return paragraphs(...sections.map(textOf));
}

export function toMarkdown(sections: Section[]): string {
  const textOf = ({ title, header = [], rows = [], notes }: Section, index: number): string => {
    const lines = [header.map(literal), header.map(() => '---'), ...rows.map((row) => row.map(literal))];
    return paragraphs(
      `${index === 0 ? '#' : '##'} ${literal(title)}`,
      rows.length > 0 ? lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n') : '',
      notes.flatMap((note) => (note ? `- ${literal(note)}` : [])).join('\n'),
    );
  };
  return paragraphs(...sections.map(textOf));
}

/** Columns that do not fit go into a further table, with the same labels. Only then are labels cut. */
function fitted(rows: string[][], labels: number, width: number): string[] {
  const columns = (rows[0] ?? []).map((_, column) => column);
  const pick = (chosen: number[]): string[][] => rows.map((row) => chosen.map((column) => row[column] ?? ''));
  const fits = (chosen: number[]): boolean =>
    table(pick(chosen))
      .split('\n')
      .every((line) => line.length <= width);
  const shrink = columns.slice(0, labels);
  const parts: number[][] = [];
  for (const column of columns.slice(labels)) {
    const last = parts.at(-1);
    if (last && fits([...last, column])) last.push(column);
    else parts.push([...shrink, column]);
  }
  return parts.map((part) => table(pick(part), { shrink, width }));
}

/** A name must not start a line of its own, or reverse the one that it is in. */
function flat(text: string): string {
  return text.replace(/[^\S ]+/g, ' ').replace(/[\p{Cc}\p{Bidi_Control}]/gu, '\ufffd');
}

/** Nor may it become markup, a link or a list. */
function literal(text: string): string {
  return flat(text)
    .trim()
    .replace(/[\\`*_[\]<>|&~$#]|:(?=\S)|(?<=www)\.|^[-+](?=[ -]|$)|(?<=^\d+)[.)](?= |$)/gi, '\\$&');
}
