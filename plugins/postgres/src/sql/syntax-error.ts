interface Cause {
  /** The parser's message, the few characters around the error, or the whole script. */
  where: "message" | "near" | "script";
  pattern: RegExp;
  advice: string;
}

/** Why pasted SQL does not parse, the likeliest first. */
const CAUSES: Cause[] = [
  {
    where: "script",
    pattern: /^COPY .* FROM stdin;\r?$/m,
    advice: "Only psql can send the rows of COPY … FROM stdin. Use pg_dump --inserts.",
  },
  {
    where: "message",
    pattern: /near "\\/,
    advice: "Backslash commands belong to psql. Send plain SQL.",
  },
  { where: "message", pattern: /```/, advice: "Remove the code fence, and send only the SQL." },
  {
    where: "message",
    pattern: /`/,
    advice: 'Remove the backticks: Postgres quotes names as "name".',
  },
  {
    where: "message",
    pattern: /stack depth/,
    advice: "The statement is nested too deeply. Simplify it.",
  },
  {
    where: "near",
    pattern: /[^\P{Cc}\s]\[\d/u,
    advice: "The SQL holds a terminal's colour codes. Copy it as plain text.",
  },
  {
    where: "near",
    pattern: /[\s=(,](\?|%s\b|%\(\w|:[a-z_])/i,
    advice: "Write placeholders as $1, $2… and give their values in `params`.",
  },
  {
    where: "script",
    pattern: /[\u00a0\u200b\u2018-\u201d]/,
    advice: "The SQL holds typographic quotes or spaces. Retype them as plain ones.",
  },
];

/** What to do about a syntax error at the nth character. */
export function causeOf(message: string, script: string, position: number): string {
  const texts = { message, script, near: script.slice(Math.max(0, position - 5), position + 3) };
  const cause = CAUSES.find(({ where, pattern }) => pattern.test(texts[where]));
  return cause?.advice ?? "Nothing was run. SQL is read with the grammar of Postgres 18.";
}
