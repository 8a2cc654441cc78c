/** An `if` or a `for`, on one line where that is short. */
export function block(head: string, body: string[]): string[] {
  const line = `${head} ${body[0]}`;
  return body.length === 1 && line.length < 110 ? [line] : [`${head} {`, ...body.map((each) => `  ${each}`), '}'];
}
