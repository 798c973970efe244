import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT: string = fileURLToPath(new URL("../../../", import.meta.url));

/**
 * Installs a pinned npm package that is too large or too rarely needed for the normal install
 * (peers, API descriptions, Claude Code) into .cache/, once. Returns the package's folder.
 */
export function installPackage(name: string, version: string): string {
  const cache = join(ROOT, ".cache", "packages");
  const prefix = join(cache, `${name.replace("/", "+")}@${version}`);

  if (!existsSync(prefix)) {
    mkdirSync(cache, { recursive: true });
    const draft = mkdtempSync(`${prefix}.partial-`);
    const flags = ["--no-audit", "--no-fund", "--no-package-lock", "--loglevel=error"];
    execFileSync("npm", ["install", "--prefix", draft, ...flags, `${name}@${version}`]);

    // Another test file may have finished the same install meanwhile.
    if (existsSync(prefix)) rmSync(draft, { recursive: true });
    else renameSync(draft, prefix);
  }
  return join(prefix, "node_modules", name);
}
