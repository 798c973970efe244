import type { IncomingHttpHeaders } from "node:http";
import type { Endpoints } from "@octokit/types";
import type { World } from "./world.ts";

export interface Result {
  status?: number;
  headers?: Record<string, string>;
  json?: unknown;
  raw?: Buffer;
}

export interface Incoming {
  world: World;
  url: URL;
  headers: IncomingHttpHeaders;
}

export interface Route {
  name: string;
  /** `params` holds those of the path, the query and the body together. */
  handle(params: never, request: Incoming): Result;
}

export function on<Name extends keyof Endpoints>(
  name: Name,
  handle: (params: Endpoints[Name]["parameters"], request: Incoming) => Result,
): Route {
  return { name, handle };
}

export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly errors?: string[],
  ) {
    super(message);
  }
}

export function found<T>(value: T | undefined | false): T {
  if (value === undefined || value === false) throw new Refusal(404, "Not Found");
  return value;
}

export function invalid(reason: string): Refusal {
  return new Refusal(422, "Validation Failed", [reason]);
}

/** One page, with GitHub's default size and its Link header. */
export function paged<T>(
  items: T[],
  { url }: Incoming,
  shape: (page: T[]) => unknown = (page) => page,
): Result {
  const size = Math.min(100, Number(url.searchParams.get("per_page") ?? 30));
  const page = Number(url.searchParams.get("page") ?? 1);
  const last = Math.ceil(items.length / size);

  const link = (number: number, rel: string) => {
    const target = new URL(url);
    target.searchParams.set("page", String(number));
    return `<${target}>; rel="${rel}"`;
  };
  return {
    json: shape(items.slice((page - 1) * size, page * size)),
    headers: page < last ? { link: `${link(page + 1, "next")}, ${link(last, "last")}` } : {},
  };
}
