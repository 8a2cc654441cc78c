import type { Analysis, CFunction } from '../../corpora/analysis/link.js';
import { type Probe, probeFile } from '../../corpora/corpus.js';
import { sum } from '../../system/collections.js';
import type { Survey } from '../oracle/survey.js';

/** A line in scope passes when its narrowest probe does, or when all its final probes do. */
type ScopedLine = { narrowest: string; finals: string[] };

/** The denominator of every fraction. The own code of a module probe or a program probe has no part in it. */
export type Scope = { function: CFunction; lines: ScopedLine[]; unchecked: number }[];

export function scopeOf({ functions }: Analysis, probes: (Omit<Probe, 'inputs'> & Pick<Survey, 'reached'>)[]): Scope {
  const project = functions.filter(({ role }) => role === 'project');
  const narrowestFirst = probes
    .map(({ name, final, reached }) => ({
      name,
      final,
      width: sum(project.map(({ id }) => reached[id]?.length ?? 0)),
      reached: new Map(Object.entries(reached).map(([id, lines]) => [id, new Set(lines)])),
    }))
    .sort((a, b) => a.width - b.width || Number(a.final) - Number(b.final));
  const finalFiles = probes.filter(({ final, program }) => final && !program).map(({ name }) => probeFile(name));

  return functions.flatMap((each) => {
    const lines = each.lines.flatMap((line) => {
      const reaching = narrowestFirst.filter(({ reached }) => reached.get(each.id)?.has(line));
      const finals = reaching.filter(({ final }) => final).map(({ name }) => name);
      return reaching[0] && finals.length > 0 ? { narrowest: reaching[0].name, finals } : [];
    });
    const counts = each.role === 'project' || lines.length > 0 || finalFiles.includes(each.file);
    return counts ? { function: each, lines, unchecked: each.lines.length - lines.length } : [];
  });
}
