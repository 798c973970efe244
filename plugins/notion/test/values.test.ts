// Filters, values and definitions are free-form, so a tool's schema says little about them.
import fc from "fast-check";
import { expect } from "vitest";
import { test } from "./support/rig.ts";

const SEEDED = { seed: 5, numRuns: Number(process.env.LANES_FUZZ_RUNS ?? 150) };

const oneOf = (words) => fc.constantFrom(...words.split(","));
const entries = (key, value) =>
  fc.array(fc.tuple(key, value), { minLength: 1, maxLength: 2 }).map(Object.fromEntries);

const name = oneOf(
  "Task,Status,Priority,Tags,Owner,Due,Points,Notes,Project,created_time,__proto__",
);
const scalar = fc.oneof(
  oneOf("Done,Complete,High,api,ada,Billing,today,past_week,2026-03-31,2026-03-31T09:30Z,3,, ,[]"),
  fc.constantFrom(null, true, false, 0, -1.5, 1e21),
  fc.string({ unit: "binary", maxLength: 4 }),
  fc.constant("half a character: \ud83d"),
);
const operator = oneOf("=,!=,<,>=,contains,!contains,starts_with,empty,past_week,start,toString");
const plain = fc.oneof(scalar, fc.array(scalar, { maxLength: 3 }));
const values = entries(name, fc.oneof(plain, entries(operator, plain)));

const definition = fc.record(
  {
    type: oneOf("select,status,number,text,title,relation,rollup,formula,id,constructor"),
    rename: fc.oneof(name, scalar),
    options: plain,
    remove_options: plain,
    format: scalar,
    relation: name,
  },
  { requiredKeys: [] },
);
const definitions = entries(
  fc.oneof(name, oneOf("New,Other")),
  definition.map((all) => Object.fromEntries(Object.entries(all).slice(0, 2))),
);

/** The rig also fails the test if Notion would have refused any request. */
async function fuzz(session, tool, arbitrary, fixed) {
  const outcomes = new Set();

  await fc.assert(
    fc.asyncProperty(arbitrary, async (args) => {
      const { text, isError } = await session.attempt(tool, { ...fixed, ...args });
      expect(text).not.toMatch(/^Unexpected error|^Notion refused/);
      outcomes.add(isError);
    }),
    SEEDED,
  );
  expect(outcomes.size).toBe(2);
}

test("any filter is sent valid, or refused in our own words", async ({ notion, reader }) => {
  const args = fc.record({ filter: values, match: oneOf("all,any"), sort: name });
  await fuzz(reader, "query_database", args, { database: notion.tasks.id });
});

test("so is any value", async ({ notion, writer }) => {
  const args = entries(oneOf("properties,add,remove"), values);
  await fuzz(writer, "update_page", args, { page: notion.rollback.id });
});

test("so is any definition", async ({ notion, writer }) => {
  const args = fc.record({ properties: definitions });
  await fuzz(writer, "update_database", args, { database: notion.tasks.id });
});
