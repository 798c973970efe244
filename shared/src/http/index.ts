export { createFetch, type Fetch } from "./fetch.ts";
export { type NetworkFailure, networkFailure } from "./network.ts";
export { type RetryWindow, retryAfterMs, withRetries } from "./retry.ts";
export { readToken } from "./token.ts";
