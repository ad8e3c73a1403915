// Numbers for people to read.

const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const digits = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

export function rounded(value: number | null): string {
  if (value === null || Math.abs(value) > 1e30) return "–";
  const size = Math.abs(value);
  return (size >= 1e7 ? compact : size >= 100 ? whole : digits).format(value + 0);
}

export const grouped = (count: number): string => whole.format(count);
/** With so many decimals, unless it is too large to need any. */
export const fixed = (value: number, decimals: number): string =>
  Math.abs(value) >= 1000 ? whole.format(value) : value.toFixed(decimals);
export const brief = (value: number): string => compact.format(value);
export const counted = (count: number, noun: string): string =>
  `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
