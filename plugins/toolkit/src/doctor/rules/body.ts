import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { formatCount } from "@mcp-lanes/shared";
import { error, listOf, warning } from "../../finding.ts";
import { mentionsIn } from "../tool-lists.ts";
import type { DefinitionRules } from "./context.ts";

const MAX_BODY_LINES = 500;

/** A Markdown link to a file, or a path into one of a skill's usual folders. */
const LINK = /\]\(<?(?![a-z]+:|[/#~$])([^\s()<>#]{1,300}\.\w{1,8})(?=[>#\s)])/gi;
const PATH = /(?<![\w./~$-])(?:\.\/)?((?:references?|scripts|assets)\/[\w./-]{1,300}\.\w{1,8})\b/g;
const OWN_PATH = /\$\{CLAUDE_SKILL_DIR\}\/([\w./-]{1,300}\.\w{1,8})\b/g;

export const BODY_RULES: DefinitionRules = {
  *"argument-placeholder"(skill) {
    if (skill.kind !== "skill") return;

    for (const { name, line } of mentionsIn(skill, /(?<!\\)\$\d+/g)) {
      yield warning(
        `Claude Code replaces ${name} with a word of the user's arguments.`,
        `If you mean the text ${name}, write \\${name} or move it to references/.`,
        line,
      );
    }
  },

  *"missing-reference"(skill) {
    if (skill.kind !== "skill") return;

    const exists = (path: string) => existsSync(join(dirname(skill.file), path));
    // Links in a code block are examples, and a project has scripts/ and assets/ of its own.
    const body = skill.body.replace(/\$\{CLAUDE_SKILL_DIR\}\//g, "");
    const prose = { ...skill, body: withoutCodeBlocks(body) };
    const paths = mentionsIn({ ...skill, body }, PATH).filter(
      ({ name }) => name.startsWith("reference") || exists(name.split("/")[0] ?? ""),
    );

    const seen = new Set<string>();
    for (const { name, line } of [
      ...mentionsIn(prose, LINK),
      ...mentionsIn(skill, OWN_PATH),
      ...paths,
    ]) {
      const path = join(name.replaceAll("%20", " "));
      if (!exists(path) && !seen.has(path)) {
        yield error(`${name} is not in the skill's folder.`, "Add it, or correct the path.", line);
      }
      seen.add(path);
    }
  },

  *"long-body"({ kind, body, bodyLine }) {
    const { length } = body.trimEnd().split("\n");
    if (kind !== "skill" || length <= MAX_BODY_LINES) return;

    yield warning(
      `The body has ${formatCount(length)} lines, and all of them are loaded on every use.`,
      `Keep it under ${MAX_BODY_LINES}, with the detail in references/.`,
      bodyLine,
    );
  },

  *"ambiguous-tool"(definition, { tools }) {
    const paragraphs = definition.body.split(/\n[ \t]*\n/).map(wordsOf);
    const words = wordsOf(definition.body);

    // A name such as `search` is an ordinary word unless it is set as code.
    const names = /(?<![\w:.-])((?<=`)[\w-]+(?=[`(])|[a-z][a-z\d]*_\w+)/gi;
    for (const { name, line } of mentionsIn(definition, names)) {
      const owners = tools.filter((tool) => tool.name === name).map((t) => t.probe.server.name);
      if (new Set(owners).size < 2) continue;

      const named = owners.filter((owner) => words.has(owner));
      const together = paragraphs.some((all) => all.has(name) && named.some((o) => all.has(o)));
      if (new Set(named).size === 1 || together) continue;

      yield warning(
        `${name} is a tool of ${listOf(owners)}, and the text does not say which.`,
        `Write "the \`${name}\` tool of \`${named[0] ?? owners[0]}\`".`,
        line,
      );
    }
  },
};

function wordsOf(text: string): Set<string> {
  return new Set(text.replaceAll("__", " ").match(/[\w-]+/g));
}

/** Lines keep their numbers. */
function withoutCodeBlocks(body: string): string {
  let inside = false;
  const blank = (line: string): string => {
    if (/^\s*(```|~~~)/.test(line)) inside = !inside;
    return inside ? "" : line.replace(/`[^`]*`/g, "``");
  };
  return body.split("\n").map(blank).join("\n");
}
