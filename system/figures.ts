/** `0:48`, or `2:03:48`. */
export function clock(totalSeconds: number): string {
  const seconds = Math.floor(totalSeconds);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const twoDigits = (value: number): string => String(value).padStart(2, '0');
  return `${hours > 0 ? `${hours}:${twoDigits(minutes)}` : minutes}:${twoDigits(seconds % 60)}`;
}

/** `1,900,000`. */
export function whole(amount: number): string {
  return amount.toLocaleString('en-US');
}

/** `1.9M`. */
export function compact(amount: number): string {
  return amount.toLocaleString('en-US', { notation: 'compact', maximumFractionDigits: 1 });
}

/** `$4.12`, or `$1,204` where cents are noise. */
export function money(dollars: number): string {
  const digits = dollars >= 1000 ? 0 : 2;
  return `$${dollars.toLocaleString('en-US', { minimumFractionDigits: digits, maximumFractionDigits: digits })}`;
}

/** `25 min`, for an estimate. */
export function roughly(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds / 10) * 10} s`;
  if (seconds < 90 * 60) return `${Math.round(seconds / 60)} min`;
  return seconds < 48 * 3600 ? `${Math.round(seconds / 3600)} h` : `${Math.round(seconds / 86_400)} days`;
}

/** `91.2%`, for a share that is in thousandths. */
export function finePercent(share: number | null): string {
  return share === null ? '–' : `${(100 * share).toFixed(1)}%`;
}
