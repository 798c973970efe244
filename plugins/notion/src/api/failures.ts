import { plural, type ToolError, truncate } from "@mcp-lanes/shared";
import { networkFailure, retryAfterMs } from "@mcp-lanes/shared/http";
import { isHTTPResponseError } from "@notionhq/client";
import { HOW_TO_SHARE, OutcomeUnknown, RequestFailed } from "./errors.ts";
import type { Route } from "./routes.ts";

interface Failure {
  status: number;
  /** Notion's error code. A proxy's page has none. */
  code?: string;
  message: string;
  details: Record<string, unknown>;
  waitMs?: number;
}

/** The least wait before the request is sent again, or undefined when it must not be. */
export function retryWait(error: unknown, route: Route): number | undefined {
  if (!isHTTPResponseError(error)) {
    return route.writes || lostConnection(error).kind === "untrusted" ? undefined : 0;
  }

  const { status, code, details, waitMs = 0 } = readFailure(error);
  if (details.rate_limit_reason === "public_api_request_blocked") return undefined;

  if (route.writes) return isTurnedAway(code) && !savedBy(details) ? waitMs : undefined;
  return status >= 500 || [409, 429].includes(status) ? waitMs : undefined;
}

export function explainFailure(error: unknown, route: Route, tokenName: string): ToolError {
  if (!isHTTPResponseError(error)) {
    const { kind, message } = lostConnection(error);
    return route.writes && kind === "lost"
      ? new OutcomeUnknown(message)
      : new RequestFailed(message);
  }

  const failure = readFailure(error);
  const reason = reasonOf(failure, route, tokenName);
  if (!route.writes) return new RequestFailed(reason, failure.status);

  const saved = savedBy(failure.details);
  if (saved || !isUnprocessed(failure)) return new OutcomeUnknown(reason, saved);
  return new RequestFailed(reason, failure.status);
}

function lostConnection(error: unknown) {
  return networkFailure(error, "Notion", "NOTION_API_URL");
}

function isTurnedAway(code: string | undefined): boolean {
  return code === "rate_limited" || code === "service_overload";
}

function isUnprocessed({ status, code }: Failure): boolean {
  return isTurnedAway(code) || (status < 500 && status !== 408 && status !== 409);
}

function savedBy(details: Failure["details"]): OutcomeUnknown["saved"] {
  const { committed_resource_id: id, committed_child_ids: children } = details;
  if (typeof id !== "string" && !Array.isArray(children)) return undefined;

  const childIds = Array.isArray(children) ? children.map(String) : [];
  return { id: typeof id === "string" ? id : undefined, childIds };
}

function reasonOf(failure: Failure, route: Route, tokenName: string): string {
  const { status, code, details, waitMs } = failure;
  const said = truncate(failure.message, 600).replace(/\.?$/, ".");

  if (details.rate_limit_reason === "public_api_request_blocked") {
    return `Notion has blocked this connection's requests, and waiting will not help: ${said}`;
  }
  if (status === 429 || status === 529) {
    const wait = waitMs ? plural(Math.ceil(waitMs / 1000), "second") : "a minute";
    return `Notion is limiting requests (${status}). Wait ${wait}.`;
  }
  if (code === undefined) {
    const advice = status < 500 ? " Check NOTION_API_URL and any proxy or firewall." : "";
    return `A gateway in front of Notion answered ${status}.${advice}`;
  }
  if (status === 401) {
    return `Notion does not accept the token in ${tokenName}. Ask the user for a current one.`;
  }
  if (status === 403 && !/block limit/i.test(said)) {
    return (
      `This needs the "${route.capability}" capability, which the user can turn on in the ` +
      `settings of the connection behind ${tokenName}. Notion said: ${said}`
    );
  }
  if (status === 404) {
    const [, missing = said, name] =
      /^(.*?)\. Make sure(?:.* integration ("[^"]*"))?/.exec(said) ?? [];
    return `${missing}${name ? ` for the connection ${name}` : ""}. ${HOW_TO_SHARE}`;
  }
  if (status >= 500 || status === 409) {
    // For a change to something that exists, only this sentence says that it was saved.
    const guidance = typeof details.retry_guidance === "string" ? details.retry_guidance : "";
    return `Notion failed (${status}): ${said} ${truncate(guidance, 400)}`.trimEnd();
  }

  const media = /invalid (image|video|audio|pdf|file) url/i.exec(said)?.[1];
  const advice = media ? ` Write that ${media} as a plain link instead.` : "";
  return `Notion refused the request: ${said}${advice}`;
}

function readFailure(error: { status: number; body: string; headers: unknown }): Failure {
  // The SDK drops the message and details of an error whose code it does not know.
  const body = parseBody(error.body);
  return {
    status: error.status,
    code: body.code,
    message: body.message ?? "",
    details: body.additional_data ?? {},
    waitMs: retryAfterMs((error.headers as Headers).get("retry-after")),
  };
}

function parseBody(text: string): {
  code?: string;
  message?: string;
  additional_data?: Record<string, unknown>;
} {
  try {
    const body = JSON.parse(text);
    return body.object === "error" ? body : {};
  } catch {
    return {};
  }
}
