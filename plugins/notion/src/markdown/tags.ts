export interface Tag {
  name: string;
  kind: "open" | "close" | "empty";
  attributes: Record<string, string>;
}

/** Tags that stand for blocks in Notion's Markdown, and GitHub's way to write a toggle. */
export const BLOCK_TAGS = (
  "p h1 h2 h3 h4 quote callout toggle details summary todo ul ol li columns column " +
  "table colgroup col thead tbody tr th td table-of-contents " +
  "image video audio pdf file bookmark embed page database synced-block synced-block-reference"
).split(" ");

const ENTITIES: Record<string, string> = { "&amp;": "&", "&quot;": '"', "&lt;": "<", "&gt;": ">" };

/** Reads one tag that the Markdown parser has already found to be well formed. */
export function parseTag(html: string): Tag | undefined {
  const [, slash, name, rest = ""] = /^<(\/?)([a-z][a-z0-9-]*)([\s\S]*)>$/i.exec(html) ?? [];
  if (!name) return undefined;

  const pairs = [...rest.matchAll(/([\w:.-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']+)))?/g)];
  const attributes = pairs.map(([, key = "", double, single, bare]) => [
    key.toLowerCase().replace(/^(start|end|time)(time|zone)$/, "$1-$2"),
    (double ?? single ?? bare ?? "true").replace(/&\w{2,4};/g, (text) => ENTITIES[text] ?? text),
  ]);

  // Models also write the tags of Notion's older dialect, such as <mention-user>.
  const lower = name.toLowerCase();
  const type = /^mention-(user|page|database|date)$/.exec(lower)?.[1];

  return {
    name: type === "date" ? type : type ? "mention" : lower,
    kind: slash ? "close" : rest.endsWith("/") || lower === "col" ? "empty" : "open",
    attributes: { ...(type && { type }), ...Object.fromEntries(attributes) },
  };
}

const COLOR = /^(default|gray|brown|orange|yellow|green|blue|purple|pink|red)(_bg|_background)?$/;

/** A tag's colour as the block API spells it. */
export function colorOf({ attributes }: Tag, warn: (text: string) => void): { color?: string } {
  const given = attributes.color?.trim().toLowerCase().replace("grey", "gray");
  const [, hue, background] = COLOR.exec(given ?? "") ?? [];
  if (hue) return { color: background ? `${hue}_background` : hue };

  if (given) {
    warn(
      "An unknown colour was left out. Notion has gray, brown, orange, yellow, green, blue, " +
        "purple, pink and red, each also with _bg.",
    );
  }
  return {};
}
