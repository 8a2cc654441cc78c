import { unitsOf } from '../../../graders/oracle/build.js';
import { complaintsAbout } from '../c/complaints.js';
import type { Project } from '../c/project.js';
import { type Placed, runsOf, type Source } from '../c/source.js';
import { insertion, withEdits } from '../operators/operator.js';

const MARK = '$';
const UNKNOWN =
  /^(?:use of undeclared|no member named|unknown type|implicit declaration|field designator)[^']*'(.*?)\$'/;
const TAG = /^(struct|union|enum)$/;

/**
 * A name such as `data` or `index` may be the project's in one place, and te_probe.h's or libc's in the next. This finds
 * the uses that mean the outside one, by renaming them all and seeing which clang then does not know.
 */
export async function usesOfOutside(project: Project, shared: Map<Source, Placed[]>): Promise<Set<Placed>> {
  const { corpus, sources, toolchain } = project;
  const found = new Set(foreignTags(sources, new Set([...shared.values()].flat())));
  let units = [...shared.values()].some(({ length }) => length > 0) ? unitsOf(corpus) : [];
  // One error can hide the next.
  for (let known = -1; units.length > 0 && found.size > known; ) {
    known = found.size;
    const marked = (source: Source): Placed[] => (shared.get(source) ?? []).filter((token) => !found.has(token));
    const trial = withEdits(corpus, sources, (source) => marked(source).map(({ end }) => insertion(end, MARK)));
    const tokenAt = new Map(sources.flatMap((source) => placesOf(source, marked(source))));
    const complaints = await complaintsAbout(trial, units, toolchain);
    for (const { message, places } of complaints) {
      const name = UNKNOWN.exec(message)?.[1];
      for (const token of places.flatMap((place) => tokenAt.get(place) ?? []))
        if (token.text === name) found.add(token);
    }
    units = [...new Set(complaints.map(({ unit }) => unit))];
  }
  return found;
}

/** An unknown tag is no error, but declares a new type. */
function foreignTags(sources: Source[], shared: Set<Placed>): Placed[] {
  const uses = sources
    .flatMap(runsOf)
    .flatMap(({ tokens }) =>
      tokens.flatMap((token, at) =>
        shared.has(token) && TAG.test(tokens[at - 1]?.text ?? '')
          ? { token, defines: tokens[at + 1]?.text === '{' && token.branch.isCompiled }
          : [],
      ),
    );
  const own = new Set(uses.flatMap(({ token, defines }) => (defines ? token.text : [])));
  return uses.flatMap(({ token }) => (own.has(token.text) ? [] : token));
}

/** Where clang will say that each token is, once the marks before it on its line have moved it. */
function placesOf({ file, text }: Source, marked: Placed[]): [string, Placed][] {
  let earlier = 0;
  return marked.map((token, at) => {
    earlier = marked[at - 1]?.line === token.line ? earlier + 1 : 0;
    const column = token.start - text.lastIndexOf('\n', token.start) + earlier * MARK.length;
    return [`${file.path}:${token.line}:${column}`, token];
  });
}
