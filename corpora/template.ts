/** In a workload's text, `<1..99>` stands for one of those integers, and `<red|green>` for one of those words. */
const GAP = /(<-?\d+\.\.-?\d+>|<(?! )[^<>|\n]*(?:\|[^<>|\n]*)+>)/;

/** Plain text is the one word of a piece. */
type Piece = { words: string[] } | { low: number; high: number };

/** A whole number below `count`. */
export type Choose = (count: number) => number;

/** A function that fills the template's gaps anew on each call. */
export function fillerOf(template: string, choose: Choose): () => string {
  const pieces = piecesOf(template);
  const fill = (piece: Piece): string | number | undefined => {
    if (!('words' in piece)) return piece.low + choose(piece.high - piece.low + 1);
    return piece.words[piece.words.length > 1 ? choose(piece.words.length) : 0];
  };
  return () => pieces.reduce((text, piece) => text + fill(piece), '');
}

export function whyNotTemplate(template: string): string | undefined {
  for (const piece of piecesOf(template)) {
    if ('words' in piece) continue;
    const { low, high } = piece;
    if (Math.max(-low, high) >= 1e15) return 'has a range with over 15 digits. For any integer of a draw, say "any"';
    if (low > high) return `has the range <${low}..${high}>, which must start at its lower end`;
  }
  return undefined;
}

export function whyNotHex(template: string): string | undefined {
  const words = piecesOf(template).flatMap((piece) =>
    'words' in piece ? piece.words : `<${piece.low}..${piece.high}>`,
  );
  const wrong = words.flatMap((word) => word.split(/\s+/)).find((word) => !/^([0-9a-f]{2})*$/i.test(word));
  return wrong && `must be pairs of hexadecimal digits, or choices such as <00|ff>, and has "${wrong}"`;
}

function piecesOf(template: string): Piece[] {
  return template.split(GAP).map((text, index) => {
    if (index % 2 === 0) return { words: [text] };
    const inside = text.slice(1, -1);
    const [low = 0, high = 0] = inside.split('..').map(Number);
    return inside.includes('|') ? { words: inside.split('|') } : { low, high };
  });
}
