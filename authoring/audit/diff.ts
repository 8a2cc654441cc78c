import { decodeSource } from '../../system/text.js';
import { type Fault, faultyText, textOf } from './faults.js';

const CONTEXT = 3;

/** A unified diff with one hunk, which `patch -p1` applies in the folder of the C. */
export function diffOf(fault: Fault): string {
  const [before, after] = [linesOf(textOf(fault.file)), linesOf(faultyText(fault))];
  const shortest = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shortest && before[head] === after[head]) head++;
  while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail++;

  const first = Math.max(0, head - CONTEXT);
  const span = ({ length }: string[]): string => `${first + 1},${length - tail + Math.min(tail, CONTEXT) - first}`;
  const marked = (mark: string, lines: string[]): string[] =>
    lines.map((line) => `${mark}${line}${line.endsWith('\n') ? '' : '\n\\ No newline at end of file\n'}`);
  const hunk = [
    ...marked(' ', before.slice(first, head)),
    ...marked('-', before.slice(head, before.length - tail)),
    ...marked('+', after.slice(head, after.length - tail)),
    ...marked(' ', before.slice(before.length - tail).slice(0, CONTEXT)),
  ].join('');
  const { name } = fault.file;
  const header = `--- a/${name}\n+++ b/${name}\n@@ -${span(before)} +${span(after)} @@ ${fault.function}\n`;
  return header + decodeSource(Buffer.from(hunk, 'latin1'));
}

function linesOf(text: string): string[] {
  return text.split(/(?<=\n)/);
}
