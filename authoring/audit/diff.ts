import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { decodeSource } from '../../system/text.js';
import { type Fault, faultyText, textOf } from './faults.js';

/** A unified diff that names the function, and that `patch -p1` applies in the folder of the C. */
export function diffOf(fault: Fault): string {
  const [before, after] = [textOf(fault.file), faultyText(fault)];
  const { name } = fault.file;
  const options = { context: 3, headerOptions: FILE_HEADERS_ONLY };
  const patch = createTwoFilesPatch(`a/${name}`, `b/${name}`, before, after, undefined, undefined, options);
  return patch.replace(/^(@@ [^@]* @@)(.*)/ms, (_, span: string, lines: string) => {
    return `${span} ${fault.function}${decodeSource(Buffer.from(lines, 'latin1'))}`;
  });
}
