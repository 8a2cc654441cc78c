import { codeOnly } from '../rust/code-only.js';
import { type Cut, openingWords, stubbing } from './cut.js';
import type { Diagnostic } from './diagnostics.js';

const CLOSERS: Record<string, string> = { '{': '}', '(': ')', '[': ']' };

const SIGNATURE = /\bfn\s+(?:r#)?(\w+)(?:[^{};]|;[^\]\n]*\])*(?=\{)/g;

/** What stands before a brace that holds items. */
const HOLDER = /^(?:#!?\[[^\]]*\]\s*)*(?:pub(?:\([^)]*\))?\s+)?(?:unsafe\s+)?(?:(?:impl|mod|trait)\b|extern\s*$)/;

const ITEM_START = /^(?:#\[|(?:pub|fn|impl|mod|trait|struct|enum|type|use|const|static|macro_rules)\b)/;

export function isAboutDelimiter({ message }: Diagnostic): boolean {
  return /^(this file contains an unclosed|(mismatched|unexpected) closing) delimiter|^unterminated /.test(message);
}

/** With a delimiter out of place, neither rustc's blame nor the tree says where the fault is. The layout does. */
export function delimiterCuts(source: string): Cut[] {
  const code = codeOnly(source);
  const bodies = unbalancedBodies(code);
  return bodies.length > 0 ? bodies : unfinishedItem(source, code);
}

function unbalancedBodies(code: string): Cut[] {
  const cuts: Cut[] = [];
  let done = 0;
  for (const { 0: signature, 1: name, index } of code.matchAll(SIGNATURE)) {
    if (index < done) continue;
    const [start, indent] = [index + signature.length, indentAt(code, index)];
    const paired = endOfGroup(code, start);
    // A method that lacks a brace pairs up with that of its `impl`, which is indented less.
    const isInPlace = paired !== undefined && indentAt(code, paired - 1) === indent;
    done = isInPlace ? paired : endByLayout(code, start, indent);
    if (done !== paired) cuts.push(stubbing(name, start, done));
  }
  return cuts;
}

/** Drops the first item that never ends, as where a model's output was cut off, or closes the block that it was in. */
function unfinishedItem(source: string, code: string): Cut[] {
  let [start, depth] = [0, 0];
  const marks = /[;{}([]/g;
  for (let mark = marks.exec(code); mark; mark = marks.exec(code)) {
    if (mark[0] === '}') depth--;
    else if (mark[0] === '{' && HOLDER.test(code.slice(start, mark.index).trim())) depth++;
    else if (mark[0] !== ';') {
      const end = endOfGroup(code, mark.index);
      if (end === undefined) break;
      marks.lastIndex = end;
      if (mark[0] !== '{') continue;
    }
    if (depth < 0) return [{ start: mark.index, end: mark.index + 1, text: '' }];
    start = marks.lastIndex;
  }

  // Its comments and attributes go with it. If they are all there is, one may be a comment that never ends.
  const preamble = start + source.slice(start).search(/\S|$/);
  const item = start + (/^\s*(?:#!?\[[^\]]*\]\s*)*/.exec(code.slice(start))?.[0].length ?? 0);
  if (item === code.length) return [{ start: preamble, end: item, text: '}'.repeat(depth) }];
  const end = endByLayout(code, item, indentAt(code, item));
  return [{ start: preamble, end, text: '', what: openingWords(source.slice(item, end)) }];
}

/** Just after the delimiter that closes the one at `start`. Undefined where those between do not pair up. */
function endOfGroup(code: string, start: number): number | undefined {
  const awaited: string[] = [];
  for (const { 0: mark, index } of code.slice(start).matchAll(/[{}()[\]]/g)) {
    const closer = CLOSERS[mark];
    if (closer) awaited.push(closer);
    else if (awaited.pop() !== mark) return undefined;
    if (awaited.length === 0) return start + index + 1;
  }
  return undefined;
}

/** An item ends with the next brace at its own indentation, or before the next item, or with the file. */
function endByLayout(code: string, start: number, indent: number): number {
  for (const { 1: space = '', 2: line = '', index } of code.slice(start).matchAll(/\n([ \t]*)(\S.*)/g)) {
    if (space.length > indent) continue;
    if (space.length < indent || ITEM_START.test(line)) return start + index;
    const closing = /^(?:\};?|[\])];)/.exec(line)?.[0];
    if (closing) return start + index + 1 + indent + closing.length;
  }
  return code.length;
}

function indentAt(code: string, offset: number): number {
  return code.slice(code.lastIndexOf('\n', offset) + 1, offset + 1).search(/[^ \t]/);
}
