const BYTE_UNITS = ["kB", "MB", "GB", "TB"];

/** 1234567 as "1,234,567". Done without Intl, whose first use costs 15 ms and several MB. */
export function formatCount(count: number): string {
  return String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

export function formatBytes(bytes: number): string {
  const power = Math.min(Math.floor(Math.log2(bytes) / 10), BYTE_UNITS.length);
  if (!(power > 0)) return plural(bytes, "byte");

  const value = bytes / 1024 ** power;
  return `${value < 10 ? Number(value.toFixed(1)) : Math.round(value)} ${BYTE_UNITS[power - 1]}`;
}
