import { isProgram } from '../../corpora/corpus.js';
import type { Candidate } from '../candidate.js';
import { bytesOf, numberOf } from '../mine/literals.js';
import type { Counterexample } from '../result.js';
import { sourcesOf } from '../rust/modules.js';
import { type Source, STRING } from '../rust/sources.js';
import { isOrdinary, type Literal } from './literals.js';
import type { Original } from './original.js';
import { violationsInSource, workInProbes } from './rules.js';
import { writtenProbes } from './rust-probe.js';
import { literalShown } from './tables.js';
import type { Violation } from './violation.js';

export type Drafts = {
  /** Notes a counterexample that the author has seen. */
  show: (counterexample: Counterexample) => void;
  /** The violations in those files of the next draft that changed. */
  violationsIn: (draft: Candidate) => Violation[];
};

/** A line with none of these can neither break a rule that the source shows, nor bring in a file that does. */
const TELLING = [
  /\bmod\s+(r#)?\w+\s*;|\bpath\s*=|\binclude|\benv\s*!/,
  /\b(extern|link(_\w+)?|no_mangle|export_name|\w*asm)\b/,
  /\b(fs|net|File|OpenOptions|Tcp\w+|Unix\w+|UdpSocket)\b|\bCommand\s*::\s*new|\buse\b.*\bprocess\b/,
  /\b(cfg(_attr)?|debug_assertions|catch_unwind|te_probe)\b/,
];
const TELLING_IN_PROBES = /\b(if|match|for|while)\b|=>| [-+*/%&|^]=? |<<|>>/;

/**
 * Follows a crate through its author's edits, without compiling it. There may be thousands, so a file is parsed again
 * only when a line that changed could matter.
 */
export function followDrafts(original: Original): Drafts {
  const { corpus } = original;
  const shown = new Map<string, Counterexample>();
  const inputs = new Set<Literal>();
  /** The text of each function of a probe that has been looked at. */
  const functions = new Set<string>();
  /** Each file as it was when it last changed in a way that could matter. */
  let looked: Candidate = {};
  let [previous, sources]: [Candidate, Source[]] = [{}, []];

  const matters = (file: string, text: string): boolean => {
    const before = previous[file];
    if (before === text) return false;
    const source = sources.find((each) => each.file === file);
    if (before === undefined || !source) return true;
    const lines = changedLines(before, text);
    const hasProbes = source.probes !== undefined;
    const isImported = (): boolean =>
      (source.code.match(/(?<=\bas\s+)\w+(?=\s*[;,}])/g) ?? []).some(
        (alias) => !/^[iuf](\d+|size)$/.test(alias) && lines.includes(alias),
      );
    return (
      TELLING.some((pattern) => pattern.test(lines)) ||
      (hasProbes && TELLING_IN_PROBES.test(lines)) ||
      spellsAny(lines, inputs) ||
      isImported()
    );
  };

  return {
    show(counterexample) {
      shown.set(counterexample.id, counterexample);
      for (const value of [...counterexample.draws, ...(counterexample.invocation ?? [])].map(literalShown))
        if (!isOrdinary(value)) inputs.add(value);
    },
    violationsIn(draft) {
      const changed = Object.entries(draft).filter(([file, text]) => matters(file, text));
      previous = draft;
      if (changed.length === 0) return [];
      looked = {
        ...Object.fromEntries(Object.entries(looked).filter(([file]) => file in draft)),
        ...Object.fromEntries(changed),
      };
      const known = sources;
      sources = sourcesOf(looked, isProgram(corpus), { known });
      const fresh = sources.filter((source) => !known.includes(source));
      const seen = [...shown.values()];
      // What one file seems to lack, another may define.
      const found =
        violationsInSource(original, fresh, seen).length > 0 ? violationsInSource(original, sources, seen) : [];
      const names = corpus.probes.map(({ name }) => name);
      const written = fresh.some(({ probes }) => probes) ? writtenProbes(names, sources) : [];
      const probes = written.flatMap((probe) => {
        const edited = probe.own.filter(({ node }) => !functions.has(node.text));
        for (const { node } of edited) functions.add(node.text);
        return edited.length > 0 ? { ...probe, edited } : [];
      });
      const inProbes = probes.length > 0 ? workInProbes(original, sources, probes) : [];
      return [...found, ...inProbes].filter(({ file }) => fresh.some((source) => source.file === file));
    },
  };
}

/** Those that came, and any attribute that went, since it may have kept code out. */
function changedLines(before: string, after: string): string {
  const [old, now] = [before.split('\n'), after.split('\n')];
  let [start, end] = [0, 0];
  const most = Math.min(old.length, now.length);
  while (start < most && old[start] === now[start]) start++;
  while (start + end < most && old.at(-1 - end) === now.at(-1 - end)) end++;
  const [went, came] = [new Set(old.slice(start, old.length - end)), new Set(now.slice(start, now.length - end))];
  return [
    ...[...came].filter((line) => !went.has(line)),
    ...[...went].filter((line) => !came.has(line) && line.includes('cfg')),
  ].join('\n');
}

function spellsAny(lines: string, values: Set<Literal>): boolean {
  if (values.size === 0) return false;
  const numbersIn = (text: string): Literal[] =>
    (text.match(/-?\b\d[\w.]*/g) ?? []).flatMap((each) => numberOf(each, 'rust') ?? []);
  const lists = (lines.match(/\[[^[\]]*\]/g) ?? []).map((list) =>
    Buffer.from(numbersIn(list).map(Number)).toString('latin1'),
  );
  return [...numbersIn(lines), ...lists, ...(lines.match(STRING) ?? []).map(bytesOf)].some((value) =>
    values.has(value),
  );
}
