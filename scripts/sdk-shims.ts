// Stands in for the MCP server SDK's platform module in our bundles. The real one loads Ajv, a
// quarter of the code at start-up, to check answers to elicitation, which no lane asks for.
export const process = globalThis.process;

export class DefaultJsonSchemaValidator {
  getValidator(): never {
    throw new Error("This bundle has no JSON Schema validator. See scripts/sdk-shims.ts.");
  }
}
