// The conformance suite imports fs.globSync, which Node 20 lacks and no server scenario calls.
import { register } from "node:module";
import { isMainThread } from "node:worker_threads";

const FS = 'data:text/javascript,export * from "node:fs"; export const globSync = undefined;';

if (isMainThread) register(import.meta.url);

export function resolve(specifier, context, next) {
  const fromSuite = context.parentURL?.endsWith("/conformance/dist/index.js");
  return next(specifier === "fs" && fromSuite ? FS : specifier, context);
}
