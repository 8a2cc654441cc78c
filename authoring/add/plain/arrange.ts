import { chunksOf, groupBy } from '../../../system/collections.js';
import { indent } from '../../../system/text.js';
import { freeName, type Made } from '../probes.js';
import { type Bundle, type Fitted, MOST_INPUTS } from './fit.js';

/** Each probe is built seven times and explored, which takes some seconds. */
const MOST_PROBES = 16;

/** A function that can afford fewer inputs would hold back the others of its probe. */
const DEAR = 100_000;

/** One probe for each function, or where those would be too many, one for several of a file. */
export function bundle(fitted: Fitted[], isFinal: (each: Fitted) => boolean): Bundle[] {
  const alike = [
    ...groupBy(fitted, (each) =>
      [each.target.file, each.target.includes, isFinal(each), each.inputs < DEAR].join(),
    ).values(),
  ];
  let size = 1;
  while (alike.flatMap((group) => chunksOf(group, size)).length > Math.max(MOST_PROBES, alike.length)) size++;
  return alike.flatMap((group) => chunksOf(group, size)).map((members) => ({ members, final: members.every(isFinal) }));
}

/** These probes, and one more for each bundle. */
export function bundleInto(earlier: Made[], bundles: Bundle[]): Made[] {
  const made = [...earlier];
  for (const bundle of bundles) {
    const { members, final } = bundle;
    const targets = members.map(({ target }) => target);
    const [{ target }] = members as [Fitted];
    const name = freeName(members.length === 1 ? target.name : `${target.name}_etc`, made);
    const inputs = Math.min(MOST_INPUTS, members.length * Math.min(...members.map((each) => each.inputs)));
    made.push({ probe: { name, code: codeOf(name, members), final, inputs }, targets, author: 'rule', bundle });
  }
  return made;
}

export function codeOf(name: string, members: Fitted[]): string {
  const [first] = members as [Fitted];
  const entry = `void probe_${name}`;
  const cases = members.map(({ target }, index) => `case ${index}: try_${target.name}(p); break;`);
  const choice = [`switch (te_draw_int(p, "function", 0, ${members.length - 1})) {`, ...cases.map(indent), '}'];
  const functions =
    members.length === 1
      ? [described(entry, first)]
      : [...members.map((each) => described(`static void try_${each.target.name}`, each)), definition(entry, choice)];
  const usesBuffers = members.some(({ lines }) => /\b(padded|emit_text)\(/.test(lines.join()));
  return [`${first.target.includes}${usesBuffers ? '#include "buffers.h"\n' : ''}`, ...functions].join('\n');
}

function described(head: string, { lines, narrowedFor }: Fitted): string {
  const comment = narrowedFor ? `/* With wider draws the C often misbehaves: ${narrowedFor}. */\n` : '';
  return comment + definition(head, lines);
}

function definition(head: string, lines: string[]): string {
  return `${head}(te_probe *p) {\n${indent(lines.join('\n').trim())}\n}\n`;
}
