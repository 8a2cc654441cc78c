import { whole } from './figures.js';

/** `1,000 inputs`, `1 input`. */
export function count(amount: number, noun: string): string {
  return `${whole(amount)} ${noun}${amount === 1 ? '' : 's'}`;
}

export function percent(fraction: number): string {
  // Rounded down, so that only the whole reads as 100%.
  return `${Math.floor(fraction * 100 + 1e-9)}%`;
}

/** The model, with its agent where that is not our own loop. */
export function translatorOf({ agent, model }: { agent: string; model: string | null }): string {
  if (model === null) return agent;
  return agent === 'loop' ? model : `${model} (${agent})`;
}

export function indent(text: string): string {
  return text.replace(/^(?=.)/gm, '  ');
}

/** A final line break starts no line. */
export function linesOf(text: string): string[] {
  return text === '' ? [] : text.replace(/\n$/, '').split('\n');
}

/** The start of a long text, with a note of how much is left out. */
export function cut(text: string, longest: number): string {
  if (text.length <= longest) return text;
  return `${text.slice(0, longest).toWellFormed()}\n[${count(text.length - longest, 'more character')} cut]`;
}

/** Source code as UTF-8, or as Latin-1 where it is not that. */
export function decodeSource(bytes: Buffer): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return bytes.toString('latin1');
  }
}

/** Quoted, if a shell needs that. */
export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** With an empty line between each two. Those that are empty are left out. */
export function paragraphs(...texts: (string | false | undefined)[]): string {
  return texts.filter(Boolean).join('\n\n');
}
