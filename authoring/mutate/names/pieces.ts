/** Splits names into the pieces that `##` may have made them of. */
export type Pieces = {
  /** Whether this is a piece that cannot be split further. */
  isAtom: (name: string) => boolean;
  /** The ways in which two or more atoms make this name. It stops at two. */
  splitsOf: (name: string) => string[][];
};

/** Any pasted tokens are taken to meet, in any order. A name that is split for nothing only gets a longer new one. */
export function piecesFrom(pasted: Iterable<string>): Pieces {
  const all = new Set(pasted);
  const atoms = new Set([...all].filter((piece) => splits(piece, all).every(({ length }) => length === 1)));
  return {
    isAtom: (name) => atoms.has(name),
    splitsOf: (name) => splits(name, atoms).filter(({ length }) => length > 1),
  };
}

function splits(name: string, pieces: Set<string>): string[][] {
  if (pieces.size === 0) return [];
  /** For each length, the ways to make that much of the name. */
  const ways: string[][][] = [[[]]];
  for (let end = 1; end <= name.length; end++) {
    const longer = ways.flatMap((known, start) => {
      const piece = known.length > 0 ? name.slice(start, end) : '';
      return pieces.has(piece) ? known.map((way) => [...way, piece]) : [];
    });
    ways.push(longer.slice(0, 2));
  }
  return ways.at(-1) ?? [];
}
