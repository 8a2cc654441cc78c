import type { Model } from '../../agent/model/model.js';

const BLANK = '[model]';

/**
 * Blanks the names of these models in a text, however they are cased or hyphenated. A name that is also a word of the
 * `source` is left, since it then more likely means the code.
 */
export function blankingNames(models: string[], source: string): (text: string) => string {
  const patterns = models
    .flatMap((model) => [model, model.replace(/.*\//, '')])
    .sort((a, b) => b.length - a.length)
    .flatMap(patternFor)
    .filter((pattern) => source.search(pattern) < 0);
  return (text) => patterns.reduce((blanked, pattern) => blanked.replace(pattern, BLANK), text);
}

/** Only in comments, since elsewhere the same word is code. */
export function withoutSignature(rust: string, blank: (text: string) => string): string {
  return rust.replace(/\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g, blank);
}

/** Its words are changed as they come, so that citations are found in the text that is shown. */
export function censored(model: Model, blank: (text: string) => string): Model {
  return {
    ...model,
    ask: async (conversation) => {
      const turn = await model.ask(conversation);
      return typeof turn === 'string' ? turn : { ...turn, text: blank(turn.text) };
    },
  };
}

function patternFor(name: string): RegExp[] {
  const words = name.match(/\p{L}+|\p{N}+/gu)?.join(String.raw`[^\p{L}\p{N}\n]?`);
  return words ? [new RegExp(String.raw`(?<![\p{L}\p{N}])${words}(?![\p{L}\p{N}])`, 'giu')] : [];
}
