const SECONDS_IN: Record<string, number> = { ms: 0.001, s: 1, m: 60, h: 3600, d: 86_400 };

const PART = /(\d*\.?\d+) *(ms|[smhd])(?:econd|ec|inute|in|our|r|ay)?s? */gi;

/** The patterns take cubic time on a long run of digits. */
const LONGEST = 100;

/** The seconds of `90s`, `1.5h` or `1h30m`, if it is such a text. A bare number is of seconds. */
export function parseDuration(text: string): number | undefined {
  if (text.length > LONGEST) return undefined;
  if (/^\d*\.?\d+$/.test(text)) return Number(text);
  if (text === '' || text.replace(PART, '') !== '') return undefined;
  let seconds = 0;
  for (const [, amount, unit = ''] of text.matchAll(PART))
    seconds += Number(amount) * (SECONDS_IN[unit.toLowerCase()] ?? 0);
  return seconds;
}
