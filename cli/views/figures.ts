/** `0:48`, or `2:03:48`. */
export function clock(totalSeconds: number): string {
  const whole = Math.floor(totalSeconds);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const twoDigits = (value: number): string => String(value).padStart(2, '0');
  return `${hours > 0 ? `${hours}:${twoDigits(minutes)}` : minutes}:${twoDigits(whole % 60)}`;
}

/** `1.9M`. */
export function compact(amount: number): string {
  return amount.toLocaleString('en-US', { notation: 'compact', maximumFractionDigits: 1 });
}
