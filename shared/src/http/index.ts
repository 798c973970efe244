export { createFetch, type Fetch } from "./fetch.ts";
export { type RetryWindow, retryAfterMs, withRetries } from "./retry.ts";
