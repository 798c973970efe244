import type { JsonSchema } from "../shared/src/tool/schema.ts";
import type { Contract } from "./catalogue.ts";

const LOWER_BOUNDS = ["minimum", "exclusiveMinimum", "minItems"] as const;
const UPPER_BOUNDS = ["maximum", "exclusiveMaximum", "maxItems"] as const;

/** The ways in which a program written against `released` would fail against `current`. */
export function breakingChanges(released: Contract, current: Contract): string[] {
  const settings = released.settings.filter((name) => !current.settings.includes(name));

  return [
    ...settings.map((name) => `${name} is gone`),
    ...Object.entries(released.tools).flatMap(([name, { effect, input }]) => {
      const tool = current.tools[name];
      if (!tool) return `${name} is gone`;
      return [
        ...(tool.effect === effect ? [] : [`${name} has another effect`]),
        ...narrowings(input, tool.input, name),
      ];
    }),
  ];
}

/** Where `now` refuses, or reads differently, a value that `was` accepted. */
function narrowings(was: JsonSchema, now: JsonSchema, path: string): string[] {
  if (was.anyOf || now.anyOf) {
    const lost = (was.anyOf ?? [was]).some((old) =>
      (now.anyOf ?? [now]).every((each) => narrowings(old, each, path).length > 0),
    );
    return lost || !same(was.default, now.default) ? [`${path} accepts less`] : [];
  }

  const types = (schema: JsonSchema): unknown[] => [schema.type].flat();
  const keepsType = (type: unknown): boolean =>
    types(now).includes(type) || (type === "integer" && types(now).includes("number"));
  const bound = (value: unknown, open: number): number =>
    typeof value === "number" ? value : open;

  const problems = [
    now.type && !types(was).every(keepsType) && "has another type",
    now.enum && !was.enum?.every((value) => now.enum?.includes(value)) && "has lost a value",
    (["pattern", "const"] as const).some((key) => key in now && was[key] !== now[key]) &&
      "accepts less",
    LOWER_BOUNDS.some((key) => bound(now[key], -Infinity) > bound(was[key], -Infinity)) &&
      "has a higher minimum",
    UPPER_BOUNDS.some((key) => bound(now[key], Infinity) < bound(was[key], Infinity)) &&
      "has a lower maximum",
    "default" in was && !same(was.default, now.default) && "has another default",
    now.additionalProperties === false &&
      was.additionalProperties !== false &&
      "accepts fewer keys",
    ...(now.required ?? [])
      .filter((name) => !was.required?.includes(name))
      .map((name) => `now requires ${name}`),
  ];

  const inner = (a: unknown, b: unknown, at: string): string[] =>
    isSchema(a) && isSchema(b) ? narrowings(a, b, at) : [];
  return [
    ...problems.filter(Boolean).map((problem) => `${path} ${problem}`),
    ...inner(was.items, now.items, `${path}[]`),
    ...inner(was.additionalProperties, now.additionalProperties, `${path}.*`),
    ...Object.entries(was.properties ?? {}).flatMap(([name, old]) =>
      now.properties?.[name]
        ? inner(old, now.properties[name], `${path}.${name}`)
        : `${path}.${name} is gone`,
    ),
  ];
}

function isSchema(value: unknown): value is JsonSchema {
  return typeof value === "object" && value !== null;
}

function same(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}
