// `pnpm bench` runs every suite and writes docs/benchmarks.md. `pnpm bench <suite>…` only prints.
import { readdirSync, writeFileSync } from "node:fs";
import { cpus, totalmem } from "node:os";
import { version } from "../package.json";
import type { Section } from "./measure.ts";

const chosen = process.argv.slice(2);
const all = readdirSync(new URL("suites", import.meta.url)).map((file) =>
  file.replace(/\.ts$/, ""),
);
const tables: string[] = [];

for (const name of chosen.length > 0 ? chosen : all) {
  const suite: { run(): Promise<Section[]> } = await import(`./suites/${name}.ts`);
  for (const section of await suite.run()) {
    tables.push(format(section));
    console.log(format(section));
  }
}

if (chosen.length === 0) {
  const machine = `${cpus().length} cores (${cpus()[0]?.model}), ${Math.round(totalmem() / 2 ** 30)} GiB`;
  const intro =
    `# Benchmarks\n\nWritten by \`pnpm bench\` for mcp-lanes ${version} on Node ${process.version}, ` +
    `${machine}. Each comparison comes from one run, over loopback. Tokens are counted with ` +
    "`o200k_base`, because Claude's tokenizer is not public. " +
    "[Contributing](contributing.md#benchmarks) says what a run needs.\n";
  writeFileSync(new URL("../docs/benchmarks.md", import.meta.url), [intro, ...tables].join("\n"));
}

function format({ title, method, header, rows }: Section): string {
  const lines = [header, header.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`);
  return `## ${title}\n\n${method}\n\n${lines.join("\n")}\n`;
}
