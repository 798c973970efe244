import type { Json, Store } from "./store.ts";

export const CAPABILITIES = [
  "read",
  "insert",
  "update",
  "read comments",
  "insert comments",
  "read users",
] as const;

export type Capability = (typeof CAPABILITIES)[number];

export interface Exchange {
  store: Store;
  /** The parts of the path that its pattern captures. */
  id: string;
  rest: string;
  query: URLSearchParams;
  body: Json;
  /** Answer as version 2026-12-01 does, whichever was asked for. */
  future: boolean;
}

export type Route = [pattern: string, needs: Capability | undefined, (exchange: Exchange) => Json];
