import type { RangeVar } from "libpg-query";
import { isKeyword } from "./parse.ts";

/** Postgres cuts longer names. */
export const MAX_NAME_BYTES = 63;

export function quoteName(name: string): string {
  const plain = /^[a-z_][a-z0-9_]*$/.test(name) && !isKeyword(name);
  return plain ? name : `"${name.replaceAll('"', '""')}"`;
}

export function quoteLiteral(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}

export function qualifiedName(...parts: (string | undefined)[]): string {
  return parts.flatMap((part) => (part ? quoteName(part) : [])).join(".");
}

export function relationName(relation: RangeVar | undefined): string {
  return qualifiedName(relation?.schemaname, relation?.relname);
}

/** A name in the style that Postgres would choose, such as `orders_customer_id_idx`. */
export function deriveName(parts: readonly string[], suffix: string): string {
  const stem = [
    ...parts
      .join("_")
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, "_")
      .replace(/^_|_$/g, ""),
  ];
  while (Buffer.byteLength(`${stem.join("")}_${suffix}`) > MAX_NAME_BYTES) stem.pop();
  return `${stem.join("").replace(/_$/, "")}_${suffix}`;
}
