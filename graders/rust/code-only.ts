/** One that never ends runs to the end of the file. Only the start of a block comment is here, since they nest. */
const NOT_CODE =
  /\/\/[^\n]*|\/\*|\b[bc]?r(#*)"[\s\S]*?(?:"\1|$)|"(?:\\[\s\S]?|[^"\\])*(?:"|$)|'(?:\\.[^'\n]*|[^'\\\n])'/gu;

/** The source with spaces in place of its comments, strings and characters. It need not parse, and offsets hold. */
export function codeOnly(source: string): string {
  let [code, done] = ['', 0];
  for (let match = matchFrom(NOT_CODE, source, 0); match; match = matchFrom(NOT_CODE, source, done)) {
    const end = match[0] === '/*' ? endOfComment(source, match.index) : match.index + match[0].length;
    code += source.slice(done, match.index) + source.slice(match.index, end).replace(/[^\n]/g, ' ');
    done = end;
  }
  return code + source.slice(done);
}

function endOfComment(source: string, start: number): number {
  let depth = 0;
  for (const mark of source.slice(start).matchAll(/\/\*|\*\//g)) {
    depth += mark[0] === '/*' ? 1 : -1;
    if (depth === 0) return start + mark.index + 2;
  }
  return source.length;
}

function matchFrom(pattern: RegExp, text: string, start: number): RegExpExecArray | null {
  pattern.lastIndex = start;
  return pattern.exec(text);
}
