// A smoke test against the real Notion. NOTION_LIVE_PAGE names a scratch page that is shared with
// the connection behind NOTION_LIVE_TOKEN. It gets one subpage, which ends in the trash.
import { connect } from "@mcp-lanes/shared/testing";
import { expect } from "vitest";
import { notionWritable } from "../src/lanes.ts";
import { test } from "./support/rig.ts";

async function smoke(session, parent) {
  const created = await session.call("create_page", { parent, title: "mcp-lanes smoke test" });
  const [page] = /https:\S+/.exec(created);

  try {
    const markdown = '## Plan\n\n- a\n  - b\n    - c\n      - **deep** <date start="2026-03-31" />';
    await session.call("append_block", { page, markdown });
    await session.call("append_block", {
      page,
      markdown: "First",
      after: "Plan",
      position: "start",
    });
    expect(await session.call("fetch_page", { page, section: "Plan" })).toMatch(
      /## Plan\s+First\s+- a[\s\S]*<b>deep<\/b> <date start="2026-03-31"/,
    );

    const properties = { Size: { type: "select", options: ["S", "L"] } };
    const made = await session.call("create_database", { parent: page, title: "Rows", properties });
    const [database] = /https:\S+/.exec(made);
    await session.call("create_page", {
      parent: database,
      title: "One",
      properties: { size: "l" },
    });
    expect(await session.call("query_database", { database, filter: { Size: "L" } })).toContain(
      "\tOne\tL",
    );
  } finally {
    await session.call("trash", { target: page });
  }
}

test("the smoke test passes against the fake", async ({ notion, writer }) => {
  await smoke(writer, notion.home.id);
});

const { NOTION_LIVE_TOKEN, NOTION_LIVE_PAGE } = process.env;

if (NOTION_LIVE_TOKEN && NOTION_LIVE_PAGE) {
  test("the smoke test passes against Notion", async () => {
    const session = await connect(notionWritable, { NOTION_WRITABLE_TOKEN: NOTION_LIVE_TOKEN });
    await smoke(session, NOTION_LIVE_PAGE);
    await session.close();
  });
}
