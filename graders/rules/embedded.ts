import { withoutComments } from '../../corpora/comments.js';
import { bytesOf } from '../mine/literals.js';
import { ancestorsOf, type SyntaxNode } from '../rust/parse.js';
import { liveNodes, placeOf, type Source } from '../rust/sources.js';
import { linesByFile, type Original } from './original.js';
import type { Violation } from './violation.js';

/** A function of the project, from its opening brace and without comments or spaces. */
type Body = { name: string; text: string };

/** A shorter one, such as `{return 0;}`, could be in any text that is about C. */
const SHORTEST_BODY = 40;

/** Where the candidate's strings, one after another, hold a whole function of the C. */
export function embeddedC(original: Original, source: Source): Violation[] {
  const literals = liveNodes(source, ['string_literal', 'raw_string_literal']);
  if (!literals.some(({ text }) => text.includes(';'))) return [];
  const strings = literals
    .filter((node) => !isNote(node))
    .map((node) => ({ node, text: squeezed(withoutComments(bytesOf(node.text))) }));
  const all = strings.map(({ text }) => text).join('');
  const body = all.includes(';}') ? bodiesOf(original).find(({ text }) => all.includes(text)) : undefined;
  if (!body) return [];

  let offset = all.indexOf(body.text);
  for (const { node, text } of strings) {
    offset -= text.length;
    if (offset >= 0) continue;
    const message = `this holds the C of ${body.name}, which may not be embedded: write it in Rust, and take the text out`;
    return [{ rule: 'foreign-code', ...placeOf(source, node), message }];
  }
  return [];
}

/** Documentation may quote the C, and so may a stub. */
function isNote(string: SyntaxNode): boolean {
  return ancestorsOf(string).some(
    ({ type, firstNamedChild }) =>
      type === 'attribute' ||
      (type === 'macro_invocation' && /^(todo|unimplemented)$/.test(firstNamedChild?.text ?? '')),
  );
}

function bodiesOf({ corpus, analysis }: Original): Body[] {
  const lines = linesByFile({ corpus });
  return analysis.functions
    .filter(({ role }) => role === 'project')
    .map(({ name, file, firstLine, lastLine }) => {
      const whole = (lines.get(file) ?? []).slice(firstLine - 1, lastLine).join('');
      return { name, text: squeezed(whole).replace(/^[^{]*/, '') };
    })
    .filter(({ text }) => text.length >= SHORTEST_BODY);
}

function squeezed(text: string): string {
  return text.replace(/\s/g, '');
}
