import { messageOf, plural, type ToolError, truncate } from "@mcp-lanes/shared";
import { retryAfterMs } from "@mcp-lanes/shared/http";
import { isHTTPResponseError } from "@notionhq/client";
import { HOW_TO_SHARE, OutcomeUnknown, RequestFailed } from "./errors.ts";
import type { Route } from "./routes.ts";

/** Failures of the network that come before any byte of the request has left. */
const NEVER_SENT = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT)$|CERT/;

interface Failure {
  /** Missing when no whole answer came. */
  status?: number;
  /** Notion's error code, or the network's. A proxy's page has none. */
  code?: string;
  message: string;
  details: Record<string, unknown>;
  waitMs?: number;
}

/** The least wait before the request is sent again, or undefined when it must not be. */
export function retryWait(error: unknown, route: Route): number | undefined {
  const { status, code, details, waitMs = 0 } = readFailure(error);
  if (details.rate_limit_reason === "public_api_request_blocked") return undefined;

  if (route.writes) return isTurnedAway(code) && !savedBy(details) ? waitMs : undefined;
  return status === undefined || status >= 500 || [409, 429].includes(status) ? waitMs : undefined;
}

export function explainFailure(error: unknown, route: Route, tokenName: string): ToolError {
  const failure = readFailure(error);
  const reason = reasonOf(failure, route, tokenName);
  if (!route.writes) return new RequestFailed(reason, failure.status);

  const saved = savedBy(failure.details);
  if (saved || !isUnprocessed(failure)) return new OutcomeUnknown(reason, saved);
  return new RequestFailed(reason, failure.status);
}

function isTurnedAway(code: string | undefined): boolean {
  return code === "rate_limited" || code === "service_overload";
}

function isUnprocessed({ status, code }: Failure): boolean {
  if (status === undefined) return NEVER_SENT.test(code ?? "");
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

  if (status === undefined) {
    const { message } = failure;
    return `No whole answer came from Notion (${message}). Check the network and any proxy.`;
  }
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
  if (status >= 500 || status === 409) return `Notion failed (${status}): ${said}`;
  return `Notion refused the request: ${said}`;
}

function readFailure(error: unknown): Failure {
  if (!isHTTPResponseError(error)) {
    const cause = error instanceof Error ? (error.cause ?? error) : error;
    const code = cause instanceof Error && "code" in cause ? String(cause.code) : undefined;
    const message = error instanceof SyntaxError ? "it was not valid JSON" : messageOf(cause);
    return { code, message, details: {} };
  }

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
