/** Constants of a source. Words and classes hold one byte in each character. What is listed twice is used twice as often. */
export type Dictionary = { numbers: bigint[]; floats: number[]; words: string[]; classes: string[] };

export function merge(...parts: Partial<Dictionary>[]): Dictionary {
  return {
    numbers: parts.flatMap(({ numbers = [] }) => numbers),
    floats: parts.flatMap(({ floats = [] }) => floats),
    words: parts.flatMap(({ words = [] }) => words),
    classes: parts.flatMap(({ classes = [] }) => classes),
  };
}

/** Each entry that `known` lacks, once. They are sorted, so that moving code about changes no input. */
export function without(dictionary: Dictionary, known: Partial<Dictionary> = {}): Dictionary {
  const rest = <T>(entries: T[], old: T[] = []): T[] => {
    const isOld = new Set(old);
    return [...new Set(entries)].filter((entry) => !isOld.has(entry)).sort();
  };
  return {
    numbers: rest(dictionary.numbers, known.numbers),
    floats: rest(dictionary.floats, known.floats),
    words: rest(dictionary.words, known.words),
    classes: rest(dictionary.classes, known.classes),
  };
}

export function isEmpty(dictionary: Dictionary): boolean {
  return Object.values(dictionary).every(({ length }) => length === 0);
}
