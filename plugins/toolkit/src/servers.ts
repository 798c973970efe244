import { existsSync } from "node:fs";

export const SERVERS = [
  { name: "pg_readonly", plugin: "postgres", key: "PG_READONLY_URL" },
  { name: "pg_writable", plugin: "postgres", key: "PG_WRITABLE_URL" },
  { name: "github_readonly", plugin: "github", key: "GITHUB_READONLY_TOKEN" },
  { name: "github_writable", plugin: "github", key: "GITHUB_WRITABLE_TOKEN" },
  { name: "notion_readonly", plugin: "notion", key: "NOTION_READONLY_TOKEN" },
  { name: "notion_writable", plugin: "notion", key: "NOTION_WRITABLE_TOKEN" },
] as const;

export const PLUGINS = ["postgres", "github", "notion", "toolkit"] as const;

export type Server = (typeof SERVERS)[number];
export type PluginFolder = (typeof PLUGINS)[number];

export function findServer(name: string): Server | undefined {
  return SERVERS.find((server) => server.name === name.toLowerCase().replace("-", "_"));
}

/** The plugins lie side by side in the package and in a clone, but not in Claude Code's cache. */
export function bundleOf(plugin: PluginFolder): URL {
  return new URL(`../../${plugin}/dist/index.js`, import.meta.url);
}

export function isInstalled(plugin: PluginFolder): boolean {
  return existsSync(bundleOf(plugin));
}
