import type { ProjectFunction } from './api/functions.js';
import { asset } from './assets.js';
import type { Draft, DraftProbe } from './corpus-folder.js';
import type { Bundle } from './plain/fit.js';

/** A probe with what it calls. `bundle` is what a rule made it from. */
export type Made = { probe: DraftProbe; targets: ProjectFunction[]; author: 'rule' | 'model'; bundle?: Bundle };

/** Why each function has no probe. */
export type Reasons = Map<ProjectFunction, string>;

const RUST_KEYWORDS = `
  _ abstract as async await become box crate dyn false final fn gen impl in let loop macro match mod move mut override
  priv pub ref self Self super trait true try type typeof unsafe unsized use virtual where yield`
  .trim()
  .split(/\s+/);

export function withProbes(draft: Draft, made: Made[]): Draft {
  const hasFinal = made.some(({ probe }) => probe.final);
  const probes = made.map(({ probe }) => ({ ...probe, final: probe.final || !hasFinal }));
  const usesBuffers = probes.some(({ code }) => code.includes('"buffers.h"'));
  return {
    ...draft,
    probes,
    extras: { ...draft.extras, ...(usesBuffers && { 'probes/buffers.h': asset('c/buffers.h') }) },
  };
}

/** The nearest name that is an identifier in both languages, and that none of these has. */
export function freeName(wanted: string, made: Made[]): string {
  const stem = wanted.replace(/\W/g, '_').replace(/^(?=\d)/, '_');
  const taken = [...RUST_KEYWORDS, ...made.map(({ probe }) => probe.name)];
  let name = stem;
  for (let number = 2; taken.includes(name); number++) name = `${stem}_${number}`;
  return name;
}
