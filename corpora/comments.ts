const COMMENT_OR_LITERAL = /\/\*.*?\*\/|\/\/[^\n]*|("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')/gs;

/** C with blanks for its comments, so that every line keeps its number. */
export function withoutComments(code: string): string {
  return code.replace(COMMENT_OR_LITERAL, (comment, literal?: string) => literal ?? comment.replace(/[^\n]/g, ' '));
}
