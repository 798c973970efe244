import { messageOf } from "../errors.ts";
import { truncate } from "../output/budget.ts";

/** What became of a request that got no whole answer. Only a `lost` one can have had an effect. */
export interface NetworkFailure {
  kind: "untrusted" | "unreachable" | "lost";
  message: string;
}

const UNTRUSTED = /CERT|UNABLE_TO_VERIFY_LEAF_SIGNATURE/;

/** `settings` names the variables that choose the host. */
export function networkFailure(error: unknown, host: string, settings: string): NetworkFailure {
  const root = rootOf(error);
  const { code, syscall } = Object(root);
  const reason = root instanceof SyntaxError ? "it was not valid JSON" : messageOf(root);
  const detail = `(${truncate(reason, 200)})`;

  if (UNTRUSTED.test(code)) {
    const advice = "For a private authority, the user sets NODE_EXTRA_CA_CERTS.";
    const message = `The certificate of ${host} is not trusted ${detail}. ${advice}`;
    return { kind: "untrusted", message };
  }

  // The code alone does not tell: EHOSTUNREACH can also end a connection that carried a request.
  const neverConnected =
    ["connect", "getaddrinfo"].includes(syscall) ||
    code === "UND_ERR_CONNECT_TIMEOUT" ||
    /^Proxy response .* when HTTP Tunneling/.test(reason);
  if (!neverConnected)
    return { kind: "lost", message: `No whole answer came from ${host} ${detail}.` };

  const advice = `Check the network, ${settings} and HTTPS_PROXY.`;
  return { kind: "unreachable", message: `Could not reach ${host} ${detail}. ${advice}` };
}

function rootOf(error: unknown): unknown {
  const inner = error instanceof AggregateError ? error.errors[0] : Object(error).cause;
  return inner ? rootOf(inner) : error;
}
