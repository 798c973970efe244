import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { isolatedEnv, ROOT } from "@mcp-lanes/shared/testing";

const AUTHOR = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];

/** A git repository, outside the checkout, with what a commit of the working tree would hold. */
export function snapshotRepository() {
  const parent = mkdtempSync(join(tmpdir(), "lanes-repository-"));
  const path = join(parent, "mcp-lanes.git");

  const listed = execFileSync("git", ["ls-files", "-zco", "--exclude-standard"], { cwd: ROOT });
  for (const file of String(listed).split("\0")) {
    if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(path, file));
  }

  const git = (...args) => execFileSync("git", args, { cwd: path, env: isolatedEnv() });
  git("init", "--quiet", "--initial-branch=main");
  git("add", "--all");
  git(...AUTHOR, "commit", "--quiet", "--message=Snapshot");

  return {
    path,
    clone(name) {
      git("clone", "--quiet", path, join(parent, name));
      return join(parent, name);
    },
    remove: () => rmSync(parent, { recursive: true }),
  };
}

/** Serves a repository on loopback. Claude Code reads a local path in place, but clones a URL. */
export async function serveRepository({ path }) {
  const server = createServer(async (request, response) => {
    const [route, query = ""] = request.url.split("?");
    const env = isolatedEnv({
      GIT_PROJECT_ROOT: join(path, ".."),
      GIT_HTTP_EXPORT_ALL: "1",
      PATH_INFO: route,
      QUERY_STRING: query,
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: request.headers["content-type"] ?? "",
    });

    const input = await buffer(request);
    const output = execFileSync("git", ["http-backend"], { env, input, maxBuffer: 2 ** 28 });
    const end = output.indexOf("\r\n\r\n");
    const headers = String(output.subarray(0, end)).split(/\r\n|: /);
    response.writeHead(200, headers).end(output.subarray(end + 4));
  });

  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}/mcp-lanes.git`;
  return { url, close: () => server.close() };
}
