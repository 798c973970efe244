import { setMaxListeners } from "node:events";
import { type Call, formatCount, ToolError } from "@mcp-lanes/shared";
import { withRetries } from "@mcp-lanes/shared/http";
import type { Body } from "../text/lines.ts";
import { type Answer, type Connection, hasNextPage, type Request } from "./connection.ts";
import { MUTATIONS, QUERIES, type QueryResults } from "./documents.ts";
import { Failure, unless } from "./failure.ts";
import {
  type DataOf,
  GRAPHQL,
  type Params,
  type ParamsOf,
  type ReadRoute,
  type WriteRoute,
} from "./routes.ts";

const PAGE_SIZE = 100;
const MAX_PAGES = 100;

export type Author = { login: string; type?: string } | null | undefined;

/** GitHub, as one call sees it. Reads are retried within the deadline; writes are sent once. */
export class Api {
  /** What GitHub said along the way that the answer must pass on. */
  readonly notices = new Set<string>();

  constructor(
    private readonly connection: Connection,
    private readonly call: Pick<Call, "signal" | "timeoutMs">,
  ) {
    // Each page of a long list listens for the call's cancellation.
    setMaxListeners(0, call.signal);
  }

  get pauseMs(): number {
    return this.connection.access.pauseMs;
  }

  /** For finding out what became of a write, which matters even after a cancellation. */
  uncancellable(): Api {
    return new Api(this.connection, {
      timeoutMs: this.call.timeoutMs,
      signal: new AbortController().signal,
    });
  }

  async get<R extends ReadRoute>(route: R, params: ParamsOf<R>): Promise<DataOf<R>> {
    return (await this.page(route, params)).data;
  }

  async page<R extends ReadRoute>(
    route: R,
    params: ParamsOf<R>,
    accept?: string,
  ): Promise<Answer<DataOf<R>> & { more: boolean }> {
    const answer = await this.read((signal) =>
      this.connection.json<DataOf<R>>({ route, params, accept, signal }),
    );
    if (answer.headers["x-github-sso"]?.startsWith("partial-results")) {
      this.notices.add(
        "Results are missing: the token is not authorised for some organisations' SSO.",
      );
    }
    return { ...answer, more: hasNextPage(answer.headers) };
  }

  /** Every page of a list. The first one says how many there are, and the rest come together. */
  async pages<R extends ReadRoute>(route: R, params: ParamsOf<R>): Promise<DataOf<R>[]> {
    const fetch = (page: number) => this.page(route, { ...params, per_page: PAGE_SIZE, page });
    const pages = [await fetch(1)];

    for (let last = pages[0]; last?.more; last = pages.at(-1)) {
      const stated = /[?&]page=(\d+)[^>]*>; rel="last"/.exec(last.headers.link ?? "")?.[1];
      const count = Math.max(Number(stated ?? 0), pages.length + 1);
      if (count > MAX_PAGES) {
        const limit = formatCount(MAX_PAGES * PAGE_SIZE);
        throw new Failure(`The list is over the limit of ${limit} entries. See it on GitHub.`, 413);
      }

      const numbers = Array.from({ length: count - pages.length }, (_, i) => pages.length + i + 1);
      pages.push(...(await Promise.all(numbers.map(fetch))));
    }
    return pages.map(({ data }) => data);
  }

  async all<R extends ReadRoute>(route: R, params: ParamsOf<R>) {
    return (await this.pages(route, params)).flat();
  }

  /** Hands the raw bytes to `consume`, which starts afresh if the connection is cut. */
  stream<R extends ReadRoute, T>(
    route: R,
    params: ParamsOf<R>,
    consume: (body: Body) => Promise<T>,
  ): Promise<T> {
    const accept = route.endsWith("/logs") ? undefined : "application/vnd.github.raw+json";
    return this.read((signal) =>
      this.connection.exchange({ route, params, accept, signal }, undefined, consume),
    );
  }

  async query<Name extends keyof QueryResults>(
    name: Name,
    variables: Params & { owner: string; repo: string },
  ): Promise<QueryResults[Name]> {
    const params = { query: QUERIES[name], variables };
    const answer = await this.read((signal) =>
      this.connection.json<{ data: QueryResults[Name] }>({ route: GRAPHQL, params, signal }),
    );
    return answer.data.data;
  }

  send<R extends WriteRoute>(route: R, params: ParamsOf<R>): Promise<DataOf<R>> {
    return this.write({ route, params });
  }

  mutate(name: keyof typeof MUTATIONS, id: string): Promise<unknown> {
    return this.write({ route: GRAPHQL, params: { query: MUTATIONS[name], variables: { id } } });
  }

  /** A test of whether something was written with this token. */
  async authorship(): Promise<(author: Author) => boolean> {
    if (this.connection.login === undefined) {
      const user = await this.get("GET /user", {}).catch(unless(403, 404));
      this.connection.login = user?.login ?? null;
    }
    const { login } = this.connection;
    return (author) => (login === null ? author?.type !== "User" : author?.login === login);
  }

  private async read<T>(attempt: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const { signal: cancelled, timeoutMs } = this.call;
    cancelled.throwIfAborted();

    const { signal, release } = timeLimit(timeoutMs, cancelled);
    try {
      return await withRetries(
        { signal, deadline: Date.now() + timeoutMs },
        () => attempt(signal),
        (error) => (error instanceof Failure ? error.facts.waitMs : undefined),
      );
    } catch (error) {
      throw signal.aborted ? signal.reason : error;
    } finally {
      release();
    }
  }

  /** Once it is on its way, only its own time limit stops a write: its answer is needed. */
  private async write<Data>(request: Omit<Request, "signal">): Promise<Data> {
    await this.connection.pauseBefore(request.route, this.call.signal).catch(() => {});
    if (this.call.signal.aborted) throw new ToolError("The call was cancelled.");

    const { signal, release } = timeLimit(this.call.timeoutMs);
    try {
      return (await this.connection.json<Data>({ ...request, signal })).data;
    } finally {
      release();
    }
  }
}

/** AbortSignal.timeout would hold its timer, and all that it reaches, until the time is up. */
function timeLimit(ms: number, parent?: AbortSignal) {
  const controller = new AbortController();
  const message = `GitHub did not answer within ${formatCount(ms)} ms (LANES_TIMEOUT_MS).`;
  const timer = setTimeout(
    () => controller.abort(new Failure(message, 0, { uncertain: true })),
    ms,
  );
  const cancel = (): void => controller.abort(parent?.reason);
  parent?.addEventListener("abort", cancel);

  return {
    signal: controller.signal,
    release(): void {
      clearTimeout(timer);
      parent?.removeEventListener("abort", cancel);
    },
  };
}
