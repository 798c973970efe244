import { ToolError } from "@mcp-lanes/shared";

/** GitHub shows a deleted account as "ghost". */
export function loginOf(user: { login?: string } | null | undefined): string {
  return user?.login ?? "ghost";
}

export function labelNames(labels: readonly (string | { name?: string })[] = []): string[] {
  return labels.map((label) => (typeof label === "string" ? label : (label.name ?? "")));
}

export function day(time: string | null | undefined): string {
  return time?.slice(0, 10) ?? "";
}

export function openedBy(item: { user: { login: string } | null; created_at: string }): string {
  return `by ${loginOf(item.user)} ${day(item.created_at)}`.trimEnd();
}

export function minute(time: string | null | undefined): string {
  return time ? `${time.slice(0, 16)}Z` : "";
}

export function shortSha(sha: string): string {
  return sha.slice(0, 10);
}

export function firstLine(text: string): string {
  return text.split(/\r?\n/, 1)[0] ?? "";
}

/** A line break in a file's name must not pass for a line of ours. */
export function showPath(path: string): string {
  return /[\n\r\t]/.test(path) ? JSON.stringify(path) : path;
}

/** `name: value` lines, without those that have no value. */
export function fields(values: Record<string, string | false | null | undefined>): string {
  return Object.entries(values)
    .filter(([, value]) => value)
    .map(([name, value]) => `${name}: ${value}`)
    .join("\n");
}

/** Whether GitHub would store the two as one text. It trims bodies, and browsers send CRLF. */
export function sameText(a: string | null | undefined, b: string | null | undefined): boolean {
  const plain = (text: typeof a) => (text ?? "").replaceAll("\r\n", "\n").trim();
  return plain(a) === plain(b);
}

export function sameName(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

export function withoutAt(login: string): string {
  return login.replace(/^@/, "");
}

/** Only ISO 8601 is taken, since 01/02 means two different days. */
export function toTimestamp(text: string | undefined): string | undefined {
  if (text === undefined) return undefined;

  const iso = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:\d\d)?)?$/i;
  const [, date, time = "00:00", zone = "Z"] = iso.exec(text) ?? [];
  const moment = new Date(`${date}T${time}${zone.toUpperCase()}`);
  if (new Date(`${date}T00:00Z`).toJSON()?.startsWith(`${date}`) && moment.toJSON()) {
    return moment.toISOString().replace(/\.\d+Z$/, "Z");
  }
  throw new ToolError("Write the date as 2026-01-31 or 2026-01-31T09:00Z.");
}
