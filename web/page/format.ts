/** To so many significant digits, but never rounding a whole number; a dash for none. */
export function formatNumber(value: number | null, digits = 3): string {
  if (value === null || !Number.isFinite(value)) return '–';
  const isLarge = Math.abs(value) >= 10 ** digits;
  return value.toLocaleString('en', isLarge ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: digits });
}
