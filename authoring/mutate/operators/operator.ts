import type { Corpus } from '../../../corpora/corpus.js';
import type { Project } from '../c/project.js';
import type { Source } from '../c/source.js';
import type { Random } from '../random.js';

export type Operator = (project: Project, random: Random) => Rewriting | Promise<Rewriting>;

export type Rewriting = {
  /** How many sites there are to choose from. They are numbered from 0. */
  sites: number;
  apply: (isChosen: (site: number) => boolean) => Rewritten;
};

/** `skipped` has the reason for each site that the operator itself left alone. */
export type Rewritten = { corpus: Corpus; rewritten: number; skipped: string[] };

/** Puts `text` in the place of what lies from `start` up to `end`. */
export type Edit = { start: number; end: number; text: string };

/** What to do at one site: its edits, or why it is skipped. */
export type Site = Edit[] | string;

export const STRINGIFIED = 'a macro makes a string of it';

/** For an operator whose sites do not depend on one another. */
export function siteBySite({ corpus }: Project, sources: Source[], sitesIn: (source: Source) => Site[]): Rewriting {
  const found = sources.flatMap((source) => sitesIn(source).map((site) => ({ source, site })));
  const sites = found.flatMap(({ source, site }) => (typeof site === 'string' ? [] : { source, edits: site }));
  const skipped = found.flatMap(({ site }) => (typeof site === 'string' ? site : []));
  return {
    sites: sites.length,
    apply(isChosen) {
      const chosen = sites.filter((_, index) => isChosen(index));
      const editsOf = (source: Source): Edit[] => chosen.flatMap((site) => (site.source === source ? site.edits : []));
      return { corpus: withEdits(corpus, sources, editsOf), rewritten: chosen.length, skipped };
    },
  };
}

/** Probes stay as plain as they can, since they are the task's statement and not its subject. */
export function withoutProbes({ sources }: Project): Source[] {
  return sources.filter(({ file }) => file.role === 'project');
}

/** Edits must not overlap. Insertions at one place keep their order. */
export function withEdits(corpus: Corpus, sources: Source[], editsOf: (source: Source) => Edit[]): Corpus {
  const edited = (source: Source): Buffer => {
    const edits = editsOf(source).toSorted((a, b) => a.start - b.start || a.end - b.end);
    const parts = edits.map(({ start, text }, index) => source.text.slice(edits[index - 1]?.end ?? 0, start) + text);
    return Buffer.from(parts.join('') + source.text.slice(edits.at(-1)?.end ?? 0), 'latin1');
  };
  const contents = new Map(sources.map((source) => [source.file, edited(source)]));
  return { ...corpus, files: corpus.files.map((file) => ({ ...file, content: contents.get(file) ?? file.content })) };
}

export function insertion(at: number, text: string): Edit {
  return { start: at, end: at, text };
}
