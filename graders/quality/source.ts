import { withoutComments } from '../../corpora/comments.js';
import type { Corpus } from '../../corpora/corpus.js';
import { sum } from '../../system/collections.js';
import { decodeSource } from '../../system/text.js';
import { complexityOf } from './complexity.js';
import type { Sites, SourceMeasures } from './result.js';
import { sitesOf } from './sites.js';
import { blanked, type Counted, filledLines, linesOfCode, nodesOf } from './translation.js';

const UNSAFE = /(?<!r#)\bunsafe\b/g;
const RAW_POINTER = /(\*|&\s*raw\s)\s*(mut|const)\b(?!\s*\{)|\baddr_of(_mut)?\s*!|\.\s*as(_mut)?_ptr\s*\(/g;
const UNWRAP = /(?:\.|::)\s*(?<method>(?:unwrap|expect)(?:_err)?)\b(?:\s*\(|(?<=::\w+))/g;
const PANIC = /\b(panic|unreachable|todo|unimplemented|assert(_eq|_ne)?)\s*!\s*[([{]|\bpanic_any\s*\(/g;
const STATIC_MUT = /(?<!')\bstatic\s+mut\b/g;

/** All that can be told without the compiler. */
export function measureSource(translation: Counted[], corpus: Corpus): SourceMeasures {
  const [rust, c] = [linesOfCode(translation), linesOfC(corpus)];
  return {
    size: { rust, c, ratio: c > 0 ? rust / c : null },
    unsafe: { ...sitesOf(translation, UNSAFE), lines: sum(translation.map(unsafeLines)) },
    rawPointers: sitesOf(translation, RAW_POINTER),
    unwraps: unwrapsIn(translation),
    panics: sitesOf(translation, PANIC),
    staticMuts: sitesOf(translation, STATIC_MUT),
    complexity: complexityOf(translation),
  };
}

function linesOfC({ files }: Corpus): number {
  const project = files.filter(({ role }) => role === 'project').map(({ content }) => decodeSource(content));
  return sum(project.map(withoutComments).map(filledLines));
}

function unsafeLines(counted: Counted): number {
  const scopes = nodesOf(counted, ['unsafe_block', 'function_modifiers']).flatMap((node) => {
    if (node.type === 'unsafe_block') return node;
    return /\bunsafe\b/.test(node.text) && node.parent?.type === 'function_item' ? node.parent : [];
  });
  const outside = blanked(counted.code, scopes).split('\n');
  return counted.code.split('\n').filter((line, index) => line !== outside[index]).length;
}

/** A parser often has an `expect` of its own. Beside one, only a call that looks like the standard library's counts. */
function unwrapsIn(translation: Counted[]): Sites {
  const own = new Set(translation.flatMap(({ code }) => code.match(/(?<=\bfn\s+)(unwrap|expect)\w*/g) ?? []));
  return sitesOf(translation, UNWRAP, ({ 0: call, index, input: code, groups }, text) => {
    if (!own.has(groups?.method ?? '')) return true;
    const isOnSelf = /\b[Ss]elf\s*$/.test(code.slice(Math.max(0, index - 80), index));
    const takesMessage = /^\s*(\)|("(\\.|[^"\\])*"|&format!\(.*?\)),?\s*\))(?!\s*\?)/.test(
      text.slice(index + call.length),
    );
    return takesMessage && !isOnSelf;
  });
}
