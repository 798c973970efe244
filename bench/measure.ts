import { readFileSync } from "node:fs";
import { getEncoding } from "js-tiktoken";

/** One table of docs/benchmarks.md. A suite in suites/ exports `run(): Promise<Section[]>`. */
export interface Section {
  title: string;
  /** How the figures were taken, with the peers' versions. */
  method: string;
  header: string[];
  rows: string[][];
}

const encoding = getEncoding("o200k_base");

/** Claude's tokenizer is not public, so o200k_base stands in. Compare ratios, not counts. */
export function countTokens(text: string): number {
  return encoding.encode(text, "all").length;
}

export async function elapsedMs(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

/** A process's resident memory, now or at its peak. Linux only. */
export function memoryMb(pid: number, when: "now" | "peak" = "peak"): number {
  const field = when === "peak" ? /VmHWM:\s+(\d+)/ : /VmRSS:\s+(\d+)/;
  return Number(field.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024;
}

/** A target's cell: the target, and whether this run met it. */
export function verdict(target: string, met: boolean): string {
  return `${target}: ${met ? "met" : "**missed**"}`;
}
