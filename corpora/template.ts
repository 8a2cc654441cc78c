/** In a workload's text, `<1..99>` stands for one of those integers, and `<red|green>` for one of those words. */
const GAP = /<(?:(-?\d+)\.\.(-?\d+)|(?! )([^<>|\n]*(?:\|[^<>|\n]*)+))>/g;

/** A whole number from 0 to `most`. */
export type Choose = (most: bigint) => bigint;

export function fillTemplate(template: string, choose: Choose): string {
  return template.replace(GAP, (_, low: string, high: string, words?: string) => {
    if (words === undefined) return String(BigInt(low) + choose(BigInt(high) - BigInt(low)));
    const choices = words.split('|');
    return choices[Number(choose(BigInt(choices.length - 1)))] as string;
  });
}

export function whyNotTemplate(template: string): string | undefined {
  const backwards = [...template.matchAll(GAP)].find(([, low, high]) => low && high && BigInt(low) > BigInt(high));
  return backwards && `has the range ${backwards[0]}, which must start at its lower end`;
}

export function whyNotHex(template: string): string | undefined {
  const pieces = template.replace(GAP, (gap, _low, _high, words?: string) => ` ${words?.replaceAll('|', ' ') ?? gap} `);
  const wrong = pieces.split(/\s+/).find((piece) => !/^([0-9a-f]{2})*$/i.test(piece));
  return wrong && `must be pairs of hexadecimal digits, or choices such as <00|ff>, and has "${wrong}"`;
}
