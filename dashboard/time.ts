/** In the reader's own zone. */
export function timeOf(iso: string, precision: 'minute' | 'second' = 'minute'): string {
  const timeStyle = precision === 'minute' ? 'short' : 'medium';
  return new Date(iso).toLocaleString('en-US', { dateStyle: 'medium', timeStyle, hourCycle: 'h23' });
}
