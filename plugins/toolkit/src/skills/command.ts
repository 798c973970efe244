import { rmSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { choose, UsageError, wordsOf } from "../cli/command.ts";
import { columns, print, remark } from "../cli/terminal.ts";
import { requireServer } from "../package.ts";
import { claudeFolder } from "../setup/setup.ts";
import { type Copy, inspect, isSameFolder, link, writeCopy } from "./copy.ts";
import { bundledSkills } from "./library.ts";
import type { Renames } from "./retarget.ts";

export const usage = `Usage: mcp-lanes skills [list]
       mcp-lanes skills install [names] [--link] [--server OURS=YOURS]
       mcp-lanes skills update [names]
       mcp-lanes skills remove <names>

Copies our skills to where Claude Code finds them: ~/.claude/skills, unless told otherwise.
Without names, install takes them all and update takes those that are installed.

  --project            Use ./.claude/skills
  --dir DIR            Use this folder
  --link               Keep the one copy in .agents/skills, for other clients too, and link to it
  --server OURS=YOURS  Use a server that you registered under another name: pg_readonly=shop_db
  --force              Replace or remove a skill that you have edited`;

const OPTIONS = {
  project: { type: "boolean" },
  dir: { type: "string" },
  link: { type: "boolean" },
  server: { type: "string", multiple: true },
  force: { type: "boolean" },
} as const;

interface Skill extends Copy {
  name: string;
  source: string;
  /** Where Claude Code looks for it. */
  path: string;
  /** Where --link keeps it. */
  canonical: string;
}

interface Choices {
  link?: boolean;
  force?: boolean;
  renames: Renames;
}

/** Each says what it did, or gives nothing when the user's edits are in the way. */
type Action = (skill: Skill, choices: Choices) => string | undefined;

const ACTIONS: Record<string, Action> = { list: ({ state }) => state, install, update, remove };

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  const action = choose("skills action", positionals[0] ?? "list", ACTIONS);
  const names = wordsOf(positionals.slice(1));

  if (values.dir !== undefined && (values.project || values.link)) {
    throw new UsageError("--dir goes with neither --project nor --link.");
  }
  if (action === remove && names.length === 0) throw new UsageError("Name the skills to remove.");

  const base = values.project ? process.cwd() : homedir();
  const usual = join(values.project ? join(base, ".claude") : claudeFolder(), "skills");
  const folder = resolve(values.dir ?? usual);

  const all = Object.fromEntries(Array.from(bundledSkills(), (entry) => [entry[0], entry]));
  const chosen = names.length > 0 ? names.map((n) => choose("skill", n, all)) : Object.values(all);
  const choices = {
    ...values,
    renames: Object.fromEntries((values.server ?? []).map(parseRename)),
  };

  const results = [...new Set(chosen)].map(([name, source]) => {
    const [path, canonical] = [join(folder, name), join(base, ".agents", "skills", name)];
    return {
      name,
      result: action({ name, source, path, canonical, ...inspect(path, source) }, choices),
    };
  });

  const rows = results.map(({ name, result }) => [name, result ?? "edited, so left as it is"]);
  print(`${folder}\n\n${columns(rows)}`);

  if (results.every(({ result }) => result)) return 0;
  remark("\n--force discards your edits.");
  return 1;
}

function install(skill: Skill, choices: Choices): string | undefined {
  const { path, source, canonical } = skill;
  const home = choices.link ? canonical : path;
  const old = choices.link ? inspect(canonical, source) : skill;
  if (!choices.force && [skill.state, old.state].includes("edited")) return undefined;

  writeCopy(home, source, { ...skill.renames, ...old.renames, ...choices.renames });
  if (choices.link) link(path, canonical);

  if (choices.link) return `linked to ${canonical}`;
  if (skill.state === "not installed") return "installed";
  const renamed = Object.entries(choices.renames).some(([ours, to]) => skill.renames[ours] !== to);
  return skill.state === "up to date" && !renamed ? "up to date" : "updated";
}

function update(skill: Skill, choices: Choices): string | undefined {
  return skill.state === "not installed" ? skill.state : install(skill, choices);
}

function remove({ state, path, canonical }: Skill, { force }: Choices): string | undefined {
  if (state === "not installed") return state;
  if (state === "edited" && !force) return undefined;

  const linked = isSameFolder(path, canonical);
  rmSync(path, { recursive: true });
  if (linked) rmSync(canonical, { recursive: true, force: true });
  return "removed";
}

function parseRename(text: string): [string, string] {
  const [, ours, yours] = /^\s*([\w-]+)\s*=\s*([\w.-]+)\s*$/.exec(text) ?? [];
  if (ours && yours) return [requireServer(ours).name, yours];
  throw new UsageError("--server takes our name and yours, such as pg_readonly=shop_db.");
}
