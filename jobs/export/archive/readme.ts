import { count } from '../../../system/text.js';
import { VERSION } from '../../../system/version.js';

/** `complete` are those of the solved whose verdict rests on all the inputs that the corpus asks for. */
export type Tally = { corpus: string; license: string | null; attempts: number; solved: number; complete: number };

export function readmeOf(tallies: Tally[]): string {
  return `# Translations of C into Rust

Written by the agents that \`index.jsonl\` names, and graded by translate-eval, which fuzzes the Rust against the C.
Exported by version ${VERSION}.

${tallies.map(lineOf).join('\n')}

## Layout

| Path | What it holds |
| --- | --- |
| \`index.jsonl\` | One line for each attempt: its \`folder\`, verdict and figures, and the \`license\` of its corpus |
| \`solved/ID/\` | An attempt whose verdict is \`solved\`: safe Rust that did as the C on every input tried |
| \`not-solved/ID/\` | Any other: wrong, unsafe, rejected, unfinished, ended by an error of the evaluator, or no translation |
| \`…/result.json\` | Its line of the index, with the status of each probe and the rules that it broke |
| \`…/rust/src/\` | The last Rust that it wrote, if any. To grade it: \`translate-eval grade CORPUS FOLDER/rust\` |
| \`…/counterexamples.jsonl\` | The inputs on which its drafts differed from the C in practice, oldest first |

What is unknown is \`null\`. The fractions \`translated\`, \`compiling\`, \`passing\` and \`safe\` are of the C's lines, and
\`provisional\` ones are from practice. Where \`complete\` is false, the verdict rests on fewer inputs than the corpus asks
for. translate-eval's docs/export.md describes every field.

A counterexample has the probe's \`draws\`, and the first \`difference\` between what the two sides emitted. Numbers are
decimal text, and bytes and text are hexadecimal.

## What is left out

The inputs that decide verdicts stay secret, so their seed is not here, and every counterexample is from practice. The C,
the prompts and the transcripts are left out too. A translation derives from its C, so read that licence before you use one.
`;
}

function lineOf({ corpus, license, attempts, solved, complete }: Tally): string {
  const partly = solved > complete ? ` (${solved - complete} on fewer inputs than the corpus asks for)` : '';
  const terms = license === null ? 'Its licence is not known' : `Its licence is ${quoted(license)}`;
  return `- ${quoted(corpus)}: ${solved} of ${count(attempts, 'attempt')} solved${partly}. ${terms}.`;
}

/** As code, so that Markdown makes nothing of it. */
function quoted(text: string): string {
  return `\`${text.replace(/[`\p{C}]/gu, ' ')}\``;
}
