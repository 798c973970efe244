import { bundleOf, spawnServer, unfence } from "@mcp-lanes/shared/testing";
import { describe, expect } from "vitest";
import { refuseOversized } from "../src/markdown/estimate.ts";
import { contentOf } from "./support/index.ts";
import { allParts, paragraphs, test } from "./support/rig.ts";

const EXTRAS = process.env.LANES_TEST_EXTRAS === "1";

const cappedServer = ({ env }) =>
  spawnServer(["--max-old-space-size=256", bundleOf("notion"), "notion_writable"], env);

test("Markdown past a limit is refused under a memory cap, before any request", async ({
  notion,
}) => {
  const server = await cappedServer(notion);
  const cases = [
    ["word ".repeat(2_000_000), "longer than 2,000,000 characters"],
    ["a\n".repeat(100_001), "or 100,000 lines"],
    [`${"[a] ".repeat(100)}\n\n[a]: b "${"c".repeat(50_000)}"`, "longer than 2,000,000"],
    ["x".repeat(250_001), "more than 250,000 characters"],
    ["|a".repeat(15_001), "or 15,000 lines and cells"],
    ["*a ".repeat(3001), "more than 3,000 of the marks"],
    [`${"> ".repeat(41)}a`, "nests more than 40 levels"],
    [">".repeat(100_000), "nests more than 40 levels"],
    [`${"<toggle>\n".repeat(41)}a\n${"</toggle>\n".repeat(41)}`, "nests more than 40 levels"],
    [`${"*".repeat(400)}a${"*".repeat(400)}`, "nests more than 40 levels"],
    ["# a\n".repeat(25_001), "more than 25,000 blocks"],
    [`${"*a* ".repeat(100)}\n\n`.repeat(900), "more than 120,000 of the marks"],
  ];
  if (EXTRAS) {
    // Only the parser can count these.
    cases.push(
      ["> # a\n\n".repeat(25_001), "more than 25,000 blocks"],
      [`${"a@b.co ".repeat(100)}\n\n`.repeat(900), "more than 250,000 blocks, cells"],
    );
  }

  for (const [markdown, problem] of cases) {
    const text = await server.refusal("append_block", { page: notion.home.id, markdown });
    expect(text).toContain(problem);
    expect(text).toMatch(/Nothing was written\.$/);
  }
  expect(notion.fake.requests).toEqual([]);
  await server.close();
});

describe("without parsing", () => {
  test.for([
    ["a paragraph\n\n", 25_001, "25,000 blocks"],
    ["- an item\n", 25_001, "25,000 blocks"],
    ["2. an item\n", 25_002, "25,000 blocks"],
    ["a line\n", 16_000, "15,000 lines and cells"],
    ["|a|b|\n", 6000, "15,000 lines and cells"],
  ])("%j, %i times, is refused", ([text, times, problem]) => {
    expect(() => refuseOversized(text.repeat(times))).toThrow(problem);
  });

  const fenced = (open, close, text) => `${open}\n${text.repeat(10_000)}${close}\n\n`.repeat(3);
  test.for([
    ["headings at the limit", "# a\n".repeat(25_000)],
    ["comments in code", fenced("```sh", "```", "# a *b* _c_ [d]\n")],
    ["a fence inside a longer one", fenced("````\n```", "````", "- a\n")],
    ["maths", fenced("$$", "$$", "- a\n")],
    ["code after an item's unclosed code", `- a\n  ~~~\n${fenced("~~~", "~~~", "# a\n")}`],
  ])("%s pass", ([, text]) => {
    expect(() => refuseOversized(text)).not.toThrow();
  });
});

test("a comment or a value past its limit is refused", async ({ notion, writer }) => {
  const page = notion.rollback.id;
  const Notes = "x".repeat(200_001);

  expect(await writer.refusal("create_comment", { page, markdown: Notes })).toContain(
    "Shorten it.",
  );
  expect(await writer.refusal("update_page", { page, properties: { Notes } })).toContain("200,000");
  expect(notion.fake.writes()).toEqual([]);
});

describe("ten times the usual size", () => {
  test("a page of 20,000 blocks is read whole, and says what Notion left out", async ({
    notion,
    reader,
  }) => {
    const markdown = paragraphs(20_030);
    const page = notion.seed.page("Huge", markdown.split("\n\n"));
    const parts = await allParts(reader, "fetch_page", { page: page.id });

    expect(parts.map(unfence).join("")).toContain(`${paragraphs(20_020)}\n\n<unknown`);
    expect(parts[0]).toContain("Not shown: 10 blocks marked <unknown>");
  });

  test("a database gives 10,000 rows, and says that Notion stops there", async ({
    notion,
    reader,
  }) => {
    for (let n = 0; n < 10_000; n++) notion.seed.row(notion.projects, `P${n}`);
    const args = { database: notion.projects.id, limit: 1000 };
    const parts = await allParts(reader, "query_database", args);

    const rows = parts.flatMap((part) => unfence(part).split("\n").slice(1));
    expect([rows.length, new Set(rows).size]).toEqual([10_000, 10_000]);
    expect(parts.at(-1)).toContain("Notion ends a query at 10,000 rows, and more rows match.");
  });

  if (EXTRAS) {
    test("20,000 blocks are appended under the memory cap", async ({ notion }) => {
      const server = await cappedServer(notion);
      const page = notion.seed.page("Empty");
      const markdown = paragraphs(20_000, "A paragraph with <b>bold</b> and more words, number");

      await server.call("append_block", { page: page.id, markdown });
      expect(contentOf(page)).toBe(markdown);
      expect(notion.fake.requests).toHaveLength(200);
      await server.close();
    });
  }
});
