import { homedir } from "node:os";
import { join } from "node:path";
import type { Environment } from "@mcp-lanes/shared";
import type { Entry } from "../config/entry.ts";
import type { Finding, Place } from "../finding.ts";
import type { Markdown } from "./frontmatter.ts";

export interface ConfiguredServer extends Place {
  name: string;
  entry: Entry;
  scope: "local" | "project" | "user" | "plugin" | "file";
  /** False for a command or URL that came with the project and that the user has not accepted. */
  approved: boolean;
  plugin?: Plugin;
}

export interface Plugin {
  name: string;
  folder: string;
  /** Where the plugin may keep data of its own. */
  data: string;
  /** The values of its `userConfig`, by `user_config.<name>`. */
  options: Environment;
}

/** A skill or an agent. */
export interface Definition extends Markdown {
  kind: "skill" | "agent";
  /** What Claude Code calls it, without a plugin's prefix. */
  name: string;
  file: string;
  plugin?: string;
}

/** What Claude Code would load. The readers in this folder each add to it. */
export interface Setup {
  servers: ConfiguredServer[];
  definitions: Definition[];
  /** What was wrong with the files themselves. */
  findings: Finding[];
  /** The patterns of `permissions.deny`. */
  denied: string[];
  /** What servers are started with. */
  env: Environment;
  cwd: string;
}

export function emptySetup(): Setup {
  const cwd = process.cwd();
  const env = { ...process.env, CLAUDE_PROJECT_DIR: cwd };
  return { servers: [], definitions: [], findings: [], denied: [], env, cwd };
}

export function claudeFolder(): string {
  return process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude");
}

/** The middle part of `mcp__<server>__<tool>`. */
export function routeOf({ name, plugin }: Pick<ConfiguredServer, "name" | "plugin">): string {
  return toolSpelling(plugin ? `plugin_${plugin.name}_${name}` : name);
}

export function toolSpelling(name: string): string {
  return name.replace(/[^\w-]/g, "_");
}
