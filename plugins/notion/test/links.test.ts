import fc from "fast-check";
import { expect, test } from "vitest";
import { parseLink, tryLink } from "../src/workspace/links.ts";

const [A, B, C] = ["a1", "b2", "c3"].map((pair) => pair.repeat(16));
const dashed = (hex) => hex.replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
const [a, b, c] = [A, B, C].map(dashed);

test.for([
  [A, { id: a }],
  [a, { id: a }],
  [` \ufeff${A.toUpperCase()}\r\n`, { id: a }],
  [`https://www.notion.so/acme/Title-${A}?pvs=4`, { id: a }],
  [`https://acme.notion.site/Title-${A}`, { id: a }],
  [`https://app.notion.com/p/Title-${A}?source=copy_link`, { id: a }],
  [`https://app.notion.com/p/${a}/`, { id: a }],
  [`notion.so/Cafe-decade-2026-${A}`, { id: a }],
  [`notion://www.notion.so/%E4%BC%9A%E8%AD%B0-${A}`, { id: a }],
  [`https://www.notion.so/${A}?v=${B}`, { id: a, view: true, kind: "database" }],
  [`https://www.notion.so/${A}?v=${B}&p=${C}&pm=s`, { id: c }],
  [`https://www.notion.so/${A}?v=${B}&amp;p=${C}`, { id: c }],
  [`https://www.notion.so/Title-${A}?p=${C}&pm=s`, { id: c }],
  [`https://www.notion.so/Title-${A}?pvs=4#${B}`, { id: a, block: b }],
  [`collection://${a}`, { id: a, kind: "data_source" }],
  [`<https://www.notion.so/${A}>`, { id: a }],
  [`https://www.notion.so/${A}.`, { id: a }],
  [`[Notes (old)](https://www.notion.so/${A})`, { id: a }],
  [`Notes (old) (${A})`, { id: a }],
  [`<page url="https://app.notion.com/p/${A}">Notes</page>`, { id: a }],
  [`Notes%20${A}.md`, { id: a }],
])("reads %s", ([given, link]) => {
  expect(parseLink(given)).toEqual(link);
});

test("a link without an id says how to get one", () => {
  expect(() => parseLink("https://acme.notion.site/handbook")).toThrow("use ••• > Copy link");
  expect(() => parseLink("Weekly sync")).toThrow("To find a page by its title, use search.");
});

test("an id with a digit too few or too many is no id", () => {
  expect([A.slice(1), `${A}0`, `0${A}`].map(tryLink)).toEqual([undefined, undefined, undefined]);
});

const SEEDED = { seed: 5, numRuns: 2000 };

test("no title, host or parameter hides the id", () => {
  const id = fc.uuid();
  const host = fc.constantFrom("www.notion.so/acme", "app.notion.com/p", "acme.notion.site");
  const title = fc.oneof(fc.string({ unit: "grapheme" }), fc.uuid()).map(encodeURIComponent);
  const tail = fc.constantFrom("", "/", "?pvs=4", "?source=copy_link&t=1", "#", " \n");

  fc.assert(
    fc.property(id, host, title, tail, (id, host, title, tail) => {
      expect(tryLink(`https://${host}/${title}-${id.replaceAll("-", "")}${tail}`)).toEqual({ id });
    }),
    SEEDED,
  );
});

test("whatever comes in, only an id that was in it comes out", () => {
  const piece = fc.oneof(
    fc.constantFrom(A, b, ...'/ ? # & p= v= .. % %2e ( ) < > " - url= collection: \0'.split(" ")),
    fc.string({ unit: "binary", maxLength: 3 }),
  );

  fc.assert(
    fc.property(fc.array(piece, { maxLength: 12 }), (pieces) => {
      const link = tryLink(pieces.join(""));
      expect([a, b, undefined]).toContain(link?.id);
      expect([a, b, undefined]).toContain(link?.block);
    }),
    SEEDED,
  );
});
