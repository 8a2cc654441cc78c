import { withoutComments } from '../../../corpora/comments.js';

export type Written = { name: string; code: string };

const ENTRY = /\bvoid\s+probe_(\w+)\s*\([^)]*\)\s*\{/g;

/** The probes in a reply, with or without fences. Of two with one name, the later holds. */
export function probesIn(reply: string): Written[] {
  const said = withoutThoughts(reply);
  const fenced = [...said.matchAll(/(```+|~~~+)[^\n]*\n(.*?)(?:\1|$)/gs)].map(([, , code = '']) => code);
  const written = (fenced.length > 0 ? fenced : [said]).flatMap((block) => {
    const code = `${/#\s*include\s*["<]te_probe\.h/.test(block) ? '' : '#include "te_probe.h"\n'}${block.trim()}\n`;
    const names = [...withoutComments(code).matchAll(ENTRY)].map(([, name = '']) => name);
    return names.map((name) => ({ name, code: alone(name, names, code) }));
  });
  return [...new Map(written.map((probe) => [probe.name, probe])).values()];
}

export function proseIn(reply: string): string {
  return withoutThoughts(reply)
    .replace(/```.*?(```|$)/gs, '')
    .trim();
}

function withoutThoughts(reply: string): string {
  return reply.replace(/^.*<\/think>/s, '');
}

/** A block may hold several probes, and each gets a file without the others. */
function alone(name: string, names: string[], code: string): string {
  const others = names.filter((other) => other !== name);
  return others.reduce(
    (text, other) =>
      text.replace(
        new RegExp(`^void\\s+probe_${other}\\s*\\([^)]*\\)\\s*\\{(?:[^\\n]*\\}[ \\t]*$|.*?^\\})\\n*`, 'ms'),
        '',
      ),
    code,
  );
}
