/** Splits names into the pieces that `##` may have made them of. */
export type Pieces = {
  /** Whether this is a piece that cannot be split further. */
  isAtom: (name: string) => boolean;
  /** The ways in which two or more atoms make this name. It stops at two. */
  splitsOf: (name: string) => string[][];
};

/** Any pasted tokens are taken to meet, in any order. A name that is split for nothing only gets a longer new one. */
export function piecesFrom(pasted: Iterable<string>): Pieces {
  const written = new Set(pasted);
  const all = new Set([...written, ...overlaps(written)]);
  const atoms = new Set([...all].filter((piece) => splits(piece, all).every(({ length }) => length === 1)));
  return {
    isAtom: (name) => atoms.has(name),
    splitsOf: (name) => splits(name, atoms).filter(({ length }) => length > 1),
  };
}

/** `ERR_IO_` and `read` make the name that `ERR_` and `IO_read` do, which holds only if `IO_` is a piece of its own. */
function overlaps(pieces: Set<string>): string[] {
  const halves = [...pieces].flatMap((piece) =>
    Array.from({ length: piece.length - 1 }, (_, at) => ({ head: piece.slice(0, at + 1), tail: piece.slice(at + 1) })),
  );
  const tails = new Set(halves.flatMap(({ head, tail }) => (pieces.has(head) ? tail : [])));
  return halves.flatMap(({ head, tail }) => (pieces.has(tail) && tails.has(head) ? head : []));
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
