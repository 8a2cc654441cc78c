import { analyse } from '../../../corpora/analysis/analyse.js';
import { mentions, type Project } from '../c/project.js';
import { codeAndMacros, type Run } from '../c/source.js';
import { namesAmong, spell } from '../c/tokens.js';
import { STRINGIFIED } from '../operators/operator.js';

const OWN_NAME = /^__(func__|FUNCTION__|PRETTY_FUNCTION__|builtin_FUNCTION)$/;
const NAMES_IN_A_STRING = /^(_Pragma|(__)?(alias|ifunc|weakref|asm|volatile)(__)?)$/;
const NAMELESS_PRAGMA = /\b(once|warning|message|diagnostic|visibility|mark)\b/;

/** The names whose spelling something depends on, each with the reason. */
export async function demandedNames(project: Project): Promise<Map<string, string>> {
  const { corpus, sources, spelling } = project;
  const pragmas = sources
    .flatMap(({ directives }) => directives.filter(({ name }) => name === 'pragma'))
    .map(({ tokens }) => spell(tokens));
  const strings = sources.flatMap(codeAndMacros).flatMap(stringsWithNames);
  const inFlags = corpus.cflags.flatMap((flag) => /^(?:-Wl,|(?:-D)?\w+(?:\(.*?\))?=)(.*)/.exec(flag)?.[1] ?? []);
  const because = (reason: string, names: string[]): [string, string][] => names.map((name) => [name, reason]);
  return new Map([
    ...because('a flag names it', wordsIn(inFlags)),
    ...because(
      'a #pragma, an attribute or assembly names it',
      wordsIn([...pragmas, ...strings].filter((text) => !NAMELESS_PRAGMA.test(text))),
    ),
    ...because('it reads __func__', await functionsThatNameThemselves(project)),
    ...because(STRINGIFIED, namesAmong([...spelling.stringified])),
  ]);
}

function stringsWithNames({ tokens }: Run): string[] {
  return tokens.flatMap(({ kind, text }, at) =>
    kind === 'string' && NAMES_IN_A_STRING.test(tokens[at - 2]?.text ?? '') ? text : [],
  );
}

function wordsIn(texts: string[]): string[] {
  return texts.flatMap((text) => text.match(/\b[A-Za-z_]\w*/g) ?? []);
}

async function functionsThatNameThemselves(project: Project): Promise<string[]> {
  const { sources, macros } = project;
  const readers = sources.filter((source) =>
    codeAndMacros(source).some(({ tokens }) => mentions(macros, tokens, OWN_NAME)),
  );
  if (readers.length === 0) return [];
  const { functions } = await analyse(project);
  return readers.flatMap((source) => {
    const tokens = codeAndMacros(source).flatMap((run) => run.tokens);
    return functions
      .filter(({ file }) => file === source.file.name)
      .filter(({ firstLine, lastLine }) =>
        mentions(
          macros,
          tokens.filter(({ line }) => firstLine <= line && line <= lastLine),
          OWN_NAME,
        ),
      )
      .map(({ name }) => name);
  });
}
