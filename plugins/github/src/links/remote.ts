import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { ToolError } from "@mcp-lanes/shared";
import { fullName, parseLink, type Repo } from "./link.ts";

/** The repository on this host that the folder's git remotes point to. */
export async function repoOfFolder(folder: string, webHost: string): Promise<Repo> {
  const args = ["config", "--local", "--get-regexp", String.raw`^remote\..*\.(url|gh-resolved)$`];
  const { stdout } = await promisify(execFile)("git", args, { cwd: folder, timeout: 5000 }).catch(
    () => ({ stdout: "" }),
  );

  // `gh repo set-default` marks the remote that the user means.
  const chosen = /^remote\.(.+)\.gh-resolved base$/m.exec(stdout)?.[1];
  const repos = [...stdout.matchAll(/^remote\.(.+)\.url (.+)$/gm)]
    .filter(([, remote]) => chosen === undefined || remote === chosen)
    .flatMap(([, , url = ""]) => repoOfRemote(url, webHost) ?? []);

  const names = [...new Set(repos.map((repo) => fullName(repo).toLowerCase()))];
  if (repos[0] && names.length === 1) return repos[0];

  const found = names.length > 0 ? `remotes for ${names.join(" and ")}` : `no remote on ${webHost}`;
  throw new ToolError(`Name the repository (owner/repo): the working folder has ${found}.`);
}

function repoOfRemote(url: string, webHost: string): Repo | undefined {
  try {
    // Without a colon it is a folder on this machine.
    return url.includes(":") ? parseLink(url, webHost)?.repo : undefined;
  } catch {
    return undefined;
  }
}
