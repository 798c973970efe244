import { type Call, formatCount, ToolError } from "@mcp-lanes/shared";
import { type Fetch, withRetries } from "@mcp-lanes/shared/http";
import { Client } from "@notionhq/client";
import { explainFailure, retryWait } from "./failures.ts";
import { allowedRoute, type Method } from "./routes.ts";
import type { List } from "./types.ts";

const NOTION_VERSION = "2026-03-11";

/** Lets the call's own deadline, whose error names the setting, come first. */
const GRACE_MS = 100;

export interface Connection {
  token: string;
  tokenName: string;
  baseUrl: string;
  writable: boolean;
  fetch: Fetch;
}

type Query = Record<string, string | number | string[]>;
type Body = Record<string, unknown>;

interface Request {
  method: Method;
  path: string;
  query?: Query;
  body?: Body;
}

/** Notion's API for the length of one tool call. Every request passes the lane's allow-list. */
export class Notion {
  private hasWritten = false;

  constructor(
    private readonly connection: Connection,
    private readonly call: Call,
  ) {}

  get<T>(path: string, query?: Query): Promise<T> {
    return this.send({ method: "get", path, query });
  }

  post<T>(path: string, body: Body, query?: Query): Promise<T> {
    return this.send({ method: "post", path, body, query });
  }

  patch<T>(path: string, body: Body): Promise<T> {
    return this.send({ method: "patch", path, body });
  }

  /** One page of a list. */
  list<T>(path: string, cursor?: string, query: Query = {}): Promise<List<T>> {
    return this.get(path, { ...query, page_size: 100, ...(cursor && { start_cursor: cursor }) });
  }

  /** Every item of a list. A page is requested only when the caller reaches it. */
  async *each<T>(path: string): AsyncGenerator<T> {
    let cursor: string | undefined;
    do {
      const page: List<T> = await this.list(path, cursor);
      yield* page.results;
      cursor = page.next_cursor ?? undefined;
    } while (cursor);
  }

  async all<T>(path: string): Promise<T[]> {
    const items: T[] = [];
    for await (const item of this.each<T>(path)) items.push(item);
    return items;
  }

  private async send<T>(request: Request): Promise<T> {
    const { signal, timeoutMs } = this.call;
    const route = allowedRoute(request.method, request.path, this.connection.writable);
    if (!route) {
      throw new ToolError(`This lane never sends ${request.method.toUpperCase()} ${request.path}.`);
    }
    signal.throwIfAborted();

    // A call that writes may outlast its deadline, and then each request has its own.
    this.hasWritten ||= route.writes;
    const renewed = this.hasWritten || Date.now() >= this.call.deadline;
    const deadline = renewed ? Date.now() + timeoutMs : this.call.deadline;

    try {
      return await withRetries(
        { signal, deadline },
        // Hanging up on a write would not undo it, only hide what became of it.
        () => this.attempt<T>(request, route.writes ? undefined : signal),
        (error) => retryWait(error, route),
      );
    } catch (error) {
      if (!route.writes || (error instanceof Error && error.name === "AbortError")) {
        signal.throwIfAborted();
      }
      throw explainFailure(error, route, this.connection.tokenName);
    }
  }

  private async attempt<T>(request: Request, cancelled: AbortSignal | undefined): Promise<T> {
    const { token, baseUrl, fetch } = this.connection;
    const { timeoutMs } = this.call;

    const controller = new AbortController();
    const stop = (): void => controller.abort(new Error(`waited ${formatCount(timeoutMs)} ms`));
    const timer = setTimeout(stop, timeoutMs + GRACE_MS);
    const signal = cancelled ? AbortSignal.any([cancelled, controller.signal]) : controller.signal;

    // The SDK takes no signal and its own timeout does not cover the body, so fetch gets ours.
    const client = new Client({
      auth: token,
      baseUrl,
      notionVersion: NOTION_VERSION,
      retry: false,
      timeoutMs: timeoutMs + 2 * GRACE_MS,
      logger: () => {},
      fetch: (url, { method, headers, body } = {}) =>
        fetch(url, { method, headers, body, signal, redirect: "manual" }),
    });

    try {
      const answer = await client.request<{ object?: string }>(request);
      // A proxy can answer 200 with JSON of its own.
      if (!answer?.object) throw new Error("it was not one of Notion's objects");
      return answer as T;
    } finally {
      clearTimeout(timer);
    }
  }
}
