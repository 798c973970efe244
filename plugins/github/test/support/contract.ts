import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { installPackage } from "@mcp-lanes/shared/testing";
import { Ajv } from "ajv";
import type { Exchange } from "./fake.ts";

type Direction = "request" | "response";

/** Checks traffic against GitHub's own descriptions of its REST and GraphQL APIs. */
export function loadContract() {
  const folder = installPackage("@octokit/openapi", "24.0.0");
  const source = readFileSync(join(folder, "generated", "api.github.com.json"), "utf8");
  const spec = JSON.parse(source);

  const graphqlFolder = installPackage("@octokit/graphql-schema", "16.0.0");
  const graphql = createRequire(join(graphqlFolder, "index.js"))("graphql");
  const schema = graphql.buildClientSchema(
    JSON.parse(readFileSync(join(graphqlFolder, "schema.json"), "utf8")),
  );

  const ajv = new Ajv({ strict: false, validateFormats: false, logger: false });
  const coercing = new Ajv({
    strict: false,
    validateFormats: false,
    logger: false,
    coerceTypes: true,
  });
  const validators = new Map<string, ReturnType<Ajv["compile"]>>();

  const resolve = (node: { $ref?: string }) =>
    node.$ref
      ?.slice(2)
      .split("/")
      .reduce((parent, key) => parent[key], spec) ?? node;

  /**
   * Unknown keys are refused in both directions, since the description alone would pass a
   * misspelt one. The fake may leave fields out of a response, but may not invent any.
   */
  function convert(node: object, direction: Direction, closed = true): object {
    const { nullable, required, properties, items, oneOf, anyOf, allOf, ...rest } = resolve(node);
    const each = (list?: object[], close = true) =>
      list?.map((part) => convert(part, direction, close));
    const fields = Object.entries<object>(properties ?? {}).map(([name, field]) => [
      name,
      convert(field, direction),
    ]);

    const converted = {
      type: rest.type,
      enum: rest.enum,
      maxItems: rest.maxItems,
      required: direction === "request" ? required : undefined,
      ...(properties && { properties: Object.fromEntries(fields), additionalProperties: !closed }),
      items: items && convert(items, direction),
      anyOf: each(oneOf ?? anyOf),
      allOf: each(allOf, false),
    };
    return nullable ? { anyOf: [converted, { type: "null" }] } : converted;
  }

  function check(key: string, value: unknown, make: () => object, engine = ajv): string[] {
    const validate = validators.get(key) ?? engine.compile(make());
    validators.set(key, validate);
    if (validate(value)) return [];
    return (validate.errors ?? []).map(
      (e) => `${key}: ${e.instancePath} ${e.message} ${JSON.stringify(e.params)}`,
    );
  }

  function checkGraphql({ body }: Exchange): string[] {
    const document = graphql.parse(body?.query);
    const { variableDefinitions } = document.definitions[0];
    const variables = graphql.getVariableValues(schema, variableDefinitions, body?.variables);
    return [...graphql.validate(schema, document), ...(variables.errors ?? [])].map(String);
  }

  return function violations(exchange: Exchange): string[] {
    const { route, query, body, result, line } = exchange;
    if (route === "POST /graphql") return checkGraphql(exchange);

    const [method = "", path = ""] = route?.split(" ") ?? [];
    const operation = spec.paths[path]?.[method.toLowerCase()];
    if (!operation) return [`${line} is not in the description`];

    const querySchema = () => {
      const inQuery = (operation.parameters ?? [])
        .map(resolve)
        .filter((p: { in: string }) => p.in === "query");
      const fields = inQuery.map((p: { name: string; schema: object }) => [p.name, p.schema]);
      return convert({ type: "object", properties: Object.fromEntries(fields) }, "request");
    };
    const bodySchema = () =>
      convert(operation.requestBody.content["application/json"].schema, "request");

    const { status = 200, json } = result ?? {};
    const answerSchema = () =>
      convert(resolve(operation.responses[status]).content["application/json"].schema, "response");

    return [
      ...check(`${route} query`, { ...query }, querySchema, coercing),
      ...(body ? check(`${route} body`, body, bodySchema) : []),
      ...(json && status < 300
        ? check(`${route} ${status}`, JSON.parse(JSON.stringify(json)), answerSchema)
        : []),
    ];
  };
}
