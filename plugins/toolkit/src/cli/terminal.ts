import { createInterface } from "node:readline/promises";
import { Writable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { decode } from "../files/read.ts";

/** The command's result. */
export function print(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

/** `print` escapes as JSON does, so the values stay the same. */
export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

/** Anything else, so that the result can be piped. */
export function remark(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

/** Names and messages come from other people's files, and must not drive the terminal. */
function printable(text: string): string {
  return text.replace(/(?![\n\t])[\p{Cc}\p{Bidi_Control}]/gu, (character) => {
    return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  });
}

export function columns(rows: readonly (readonly string[])[]): string {
  const widths = (rows[0] ?? []).map((_, at) => Math.max(...rows.map((r) => r[at]?.length ?? 0)));
  const pad = (cell: string, at: number): string => cell.padEnd(widths[at] ?? 0);
  return rows.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}

export async function confirm(question: string): Promise<boolean> {
  remark(question);
  return /^\s*y(es)?\s*$/i.test(await ask("[y/N] ", process.stderr));
}

/** Typed without an echo, or else piped in. */
export async function readSecret(prompt: string): Promise<string> {
  if (!process.stdin.isTTY) return readStdin();

  const answer = ask("", new Writable({ write: (_chunk, _encoding, done) => done() }));
  process.stderr.write(prompt);
  return answer.finally(() => remark(""));
}

export async function readStdin(): Promise<string> {
  return decode(await buffer(process.stdin));
}

function ask(prompt: string, output: Writable): Promise<string> {
  const lines = createInterface({ input: process.stdin, output, terminal: true });

  return new Promise<string>((resolve, reject) => {
    lines.on("close", () => reject(new Error("Cancelled.")));
    lines.question(prompt).then(resolve, reject);
  }).finally(() => lines.close());
}
