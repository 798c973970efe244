import * as z from "zod";
import type { Tool } from "./tool.ts";

export type JsonSchema = z.core.JSONSchema.JSONSchema;

interface Schemas {
  parser: z.ZodType<Record<string, unknown>>;
  json: JsonSchema;
}

const cache = new WeakMap<Tool, Schemas>();

export function schemasOf(tool: Tool): Schemas {
  const known = cache.get(tool);
  if (known) return known;

  const parser = z.strictObject(tool.input);
  const { $schema: _, ...json } = z.toJSONSchema(parser, { io: "input", override: dropNoise });
  cache.set(tool, { parser, json });
  return { parser, json };
}

/** Keywords that cost tokens and tell a model nothing. The parser still enforces them. */
function dropNoise({ jsonSchema: schema }: { jsonSchema: JsonSchema }): void {
  if (schema.maximum === Number.MAX_SAFE_INTEGER) delete schema.maximum;
  if (schema.minimum === Number.MIN_SAFE_INTEGER) delete schema.minimum;
  delete schema.minLength;
  delete schema.maxLength;
  delete schema.propertyNames;
}
