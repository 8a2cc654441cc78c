import { applyEdits } from './edit.js';
import { isStubBody } from './functions.js';
import { parseRust } from './parse.js';

const LONGEST_VALUE = 100;

/** A source file without its function bodies and long tables. Stubs stay, since they are work to do. */
export function outline(source: string): string {
  const edits = parseRust(source)
    .descendantsOfType(['function_item', 'const_item', 'static_item'])
    .flatMap((item) => {
      const [body, value] = [item.childForFieldName('body'), item.childForFieldName('value')];
      if (body && !isStubBody(body)) return { start: body.startIndex, end: body.endIndex, text: '{ … }' };
      return value && value.text.length > LONGEST_VALUE
        ? { start: value.startIndex, end: value.endIndex, text: '…' }
        : [];
    });
  return applyEdits(source, edits)
    .replace(/…\n+;/g, '…;')
    .replace(/\n{2,}/g, '\n');
}
