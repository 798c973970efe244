import { formatCount } from "@mcp-lanes/shared";
import { block, startWorkspace, type Workspace } from "../../plugins/notion/test/support/index.ts";
import { countTokens, type Section, verdict } from "../measure.ts";
import { addPages, addTasks, paragraphs } from "./content.ts";
import { callPeer, PEER, type Server, startLane, startPeer } from "./servers.ts";

interface Rig {
  notion: Workspace;
  reader: Server;
  writer: Server;
  peer: Server;
}

export async function cost(): Promise<Section> {
  const notion = await startWorkspace();
  notion.fake.checksOpenApi = false;
  const rig = {
    notion,
    reader: await startLane(notion, "readonly"),
    writer: await startLane(notion, "writable"),
    peer: await startPeer(notion),
  };

  try {
    return {
      title: "Notion: calls and tokens",
      method:
        `Beside ${PEER.name} ${PEER.version}, both over stdio on one fake Notion whose objects ` +
        "follow recordings of the real API. Tokens are those of the results. A script plays the " +
        "model, and takes the shortest way that either server offers with a token that cannot " +
        "update content. A row has nine properties.",
      header: ["Job", "mcp-lanes", "Peer", "Ratio", "Target"],
      rows: [
        ...(await toolLists(rig)),
        ...(await meetingSummary(rig)),
        ...(await reads(rig)),
        ...(await longAppend(rig)),
      ],
    };
  } finally {
    await Promise.all([rig.reader.close(), rig.writer.close(), rig.peer.close()]);
    await notion.fake.close();
  }
}

function row(job: string, ours: number, theirs: number, target = ""): string[] {
  return [job, formatCount(ours), formatCount(theirs), (ours / theirs).toFixed(2), target];
}

async function toolLists({ writer, peer }: Rig): Promise<string[][]> {
  const bytes = async (server: Server) => Buffer.byteLength(JSON.stringify(await server.tools()));
  return [row("Tool list with writing, bytes", await bytes(writer), await bytes(peer))];
}

async function meetingSummary({ notion, reader, writer, peer }: Rig): Promise<string[][]> {
  const [query, page, heading] = ["Platform sync", notion.meeting.id, "Summary (generated)"];

  const theirs = [
    await callPeer(peer, "post-search", { query }),
    await callPeer(peer, "retrieve-page-markdown", { page_id: page }),
    // Notion's Markdown gives the owners only as ids.
    await callPeer(peer, "get-users", {}),
  ];
  const ours = [
    await reader.call("search", { query, edited_after: "7d" }),
    await reader.call("fetch_page", { page }),
    await writer.call("append_block", { page, markdown: `## ${heading}\n\nAgreed.` }),
  ];
  const children = [block("heading_2", heading), block("paragraph", "Agreed.")];
  theirs.push(await callPeer(peer, "patch-block-children", { block_id: page, children }));

  return [
    row("Meeting summary, tool calls", ours.length, theirs.length, verdict("3", ours.length <= 3)),
    row("Meeting summary, tokens", countTokens(ours.join("\n")), countTokens(theirs.join("\n"))),
  ];
}

async function reads({ notion, reader, peer }: Rig): Promise<string[][]> {
  addPages(notion, "Retrospective", 30);
  addTasks(notion, 100);

  const compare = (job: string, ours: string, theirs: string): string[] => {
    const [few, many] = [countTokens(ours), countTokens(theirs)];
    return row(`${job}, tokens`, few, many, verdict("a tenth", few * 10 <= many));
  };
  const search = async (job: string, query: string, page_size?: number) =>
    compare(
      job,
      await reader.call("search", { query }),
      await callPeer(peer, "post-search", { query, page_size }),
    );

  const query = "Retrospective";
  const links = (await reader.call("search", { query })).match(/https:\S+/g) ?? [];
  const pages = await callPeer(peer, "post-search", { query, page_size: 10 });

  const database = notion.tasks.id;
  const table = await reader.call("query_database", { database, limit: 100 });
  if (!table.startsWith("100 rows")) throw new Error("The rows did not fit in one result.");
  const json = await callPeer(peer, "query-data-source", { data_source_id: database });

  return [
    await search("Search that matches 30 pages, by default (we show 10)", query),
    await search("Search, 10 pages each", query, 10),
    row("Of that, our 10 links alone, tokens", countTokens(links.join("\n")), countTokens(pages)),
    await search("Search, 10 database rows each", "Fix", 10),
    compare("100 database rows", table, json),
  ];
}

async function longAppend({ notion, writer, peer }: Rig): Promise<string[][]> {
  const texts = paragraphs(1000);
  const { requests } = notion.fake;
  const [mine, other] = addPages(notion, "Report", 2);

  const start = requests.length;
  const ours = await writer.call("append_block", { page: mine?.id, markdown: texts.join("\n\n") });
  const sent = requests.length - start;

  const theirs: string[] = [];
  for (let from = 0; from < texts.length; from += 100) {
    const children = texts.slice(from, from + 100).map((text) => block("paragraph", text));
    theirs.push(await callPeer(peer, "patch-block-children", { block_id: other?.id, children }));
  }
  if (mine?.children.length !== texts.length) throw new Error("The append is not complete.");

  const job = "Append of 1,000 paragraphs";
  const fewest = verdict("10, the fewest that Notion's limits allow", sent === 10);
  return [
    row(`${job}, requests`, sent, requests.length - start - sent, fewest),
    row(`${job}, tool calls`, 1, theirs.length),
    row(`${job}, tokens`, countTokens(ours), countTokens(theirs.join("\n"))),
  ];
}
