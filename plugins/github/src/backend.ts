import type { Backend, CredentialCheck, Settings } from "@mcp-lanes/shared";
import { createFetch, readToken } from "@mcp-lanes/shared/http";
import { LRUCache } from "lru-cache";
import pLimit from "p-limit";
import { type Access, readAccess } from "./access/access.ts";
import { Api } from "./client/api.ts";
import { Connection } from "./client/connection.ts";
import { unless } from "./client/failure.ts";
import type { ChangedFile } from "./diff/patch.ts";
import { Targets } from "./links/targets.ts";
import type { GitHub } from "./tool.ts";

const DIFF_CACHE_CHARS = 64 * 2 ** 20;
const HARMLESS_SCOPE = /^(read:|user:email$)/;

export async function openGitHub(
  settings: Settings,
  writable: boolean,
  tokenNames: string[],
): Promise<Backend<GitHub>> {
  const access = readAccess(settings, writable);
  const { token } = readToken(settings, tokenNames);
  const connection = new Connection(access, token, await createFetch(settings));

  const shared = {
    access,
    targets: new Targets(access.host, settings),
    inTurn: pLimit(1),
    diffs: new LRUCache<string, ChangedFile[]>({
      maxSize: DIFF_CACHE_CHARS,
      sizeCalculation: (files) => files.reduce((sum, f) => sum + 300 + (f.patch?.length ?? 0), 300),
    }),
  };

  return {
    context: (call) => ({ ...shared, api: new Api(connection, call) }),
    check: (call) => check(new Api(connection, call), access),
  };
}

async function check(api: Api, access: Access): Promise<CredentialCheck> {
  // An app's installation token is valid but has no user.
  const user = await api.page("GET /user", {}).catch(unless(403));
  const scopes = user?.headers["x-oauth-scopes"]?.split(/[\s,]+/).filter(Boolean) ?? [];
  const powerful = scopes.filter((scope) => !HARMLESS_SCOPE.test(scope));

  const sentences = [
    `${user?.data.login ?? "An app's token"} on ${access.host.web}.`,
    scopes.length > 0 && `Scopes: ${scopes.join(", ")}.`,
    access.repos.confined && `Confined to ${access.repos}.`,
    access.powers.length > 0 && `Also allowed: ${access.powers.join(", ")}.`,
  ];
  const warning =
    `This token can write (${powerful.join(", ")}). The lane will not, but a fine-grained ` +
    "token with only read permissions is safer.";

  return {
    summary: sentences.filter(Boolean).join(" "),
    warnings: !access.writable && powerful.length > 0 ? [warning] : [],
  };
}
