import { declaredAmong } from '../c/declarations.js';
import type { Outside } from '../c/outside.js';
import type { Project } from '../c/project.js';
import { codeAndMacros, runsOf } from '../c/source.js';
import { KEYWORDS, namesAmong } from '../c/tokens.js';

/**
 * Whose a name is. One that is `shared` means the corpus's own thing in some places and the system's in others. One
 * that is `bound` is a single thing that both rely on, such as a macro that the corpus defines for libc to read.
 */
export type Owner = 'corpus' | 'system' | 'shared' | 'bound';

const THE_COMPILERS =
  /^__(\w+__$|builtin|has_|sync_|atomic_|u?int\d|(alignof|asm|attribute|const|inline|restrict|signed|thread|typeof|volatile)$)/;

export function findOwners({ sources, macros, spelling }: Project, outside: Outside): (name: string) => Owner {
  const definitions = sources.flatMap((source) => source.macros);
  const defined = definitions.map(({ macro }) => macro.name);
  const parsed = sources.flatMap(codeAndMacros).map(({ tokens }) => declaredAmong(tokens));
  const declarations = [...parsed.flatMap((each) => each.declared), ...defined].filter(
    (token) => !macros.isParameter(token),
  );
  const tested = sources.flatMap(({ directives }) =>
    directives.flatMap(({ name, tokens }) => (/^(if|elif|undef)/.test(name) ? tokens : [])),
  );
  const compiled = sources.flatMap(runsOf).flatMap(({ tokens }) => tokens.filter(({ branch }) => branch.isCompiled));

  const announced = new Set(namesAmong(parsed.flatMap((each) => each.announced)));
  const declared = new Set(namesAmong(declarations.filter(({ branch }) => branch.isCompiled)));
  const inDirectives = new Set(namesAmong([...defined, ...tested]));
  const guards = new Set(definitions.flatMap(({ tokens, macro }) => (tokens.length === 0 ? macro.name.text : [])));
  // What only a branch for another platform uses comes from that platform's headers.
  const known = new Set(namesAmong([...declarations, ...tested, ...spelling.pasted, ...compiled]));

  return (name) => {
    if (KEYWORDS.has(name) || (outside.imported.has(name) && announced.has(name))) return 'system';
    if (outside.names.has(name) || outside.imported.has(name)) {
      if (!declared.has(name)) return 'system';
      return outside.exported.has(name) || (outside.macros.has(name) && inDirectives.has(name)) ? 'bound' : 'shared';
    }
    if (THE_COMPILERS.test(name)) return guards.has(name) && name === name.toUpperCase() ? 'corpus' : 'system';
    // Such names are reserved, but projects take them all the same.
    return (/^_[A-Z_]/.test(name) ? declared : known).has(name) ? 'corpus' : 'system';
  };
}
