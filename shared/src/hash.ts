import { createRequire } from "node:module";

/** A hash in hexadecimal. node:crypto is loaded on first use, because it slows every start. */
export function hashOf(algorithm: "sha1" | "sha256", ...parts: (string | Uint8Array)[]): string {
  const { createHash }: typeof import("node:crypto") = createRequire(import.meta.url)(
    "node:crypto",
  );
  return parts.reduce((hash, part) => hash.update(part), createHash(algorithm)).digest("hex");
}
