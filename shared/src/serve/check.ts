import { messageOf } from "../errors.ts";
import type { CredentialCheck } from "../lane.ts";
import type { Source } from "../settings/settings.ts";
import type { Runtime } from "./runtime.ts";

/** What `<server> --check` prints, as JSON. It never holds a setting's value. */
export interface CheckReport extends CredentialCheck {
  server: string;
  status: "ok" | "not configured" | "failed";
  keys: { name: string; source: Source | "not set" }[];
}

export async function checkLane(runtime: Runtime): Promise<CheckReport> {
  const { lane, settings } = runtime;
  const keys = lane.settings
    .filter((setting) => setting.secret)
    .flatMap(({ name }) => (name.endsWith("<NAME>") ? settings.matching(name) : [name]))
    .map((name) => ({ name, source: settings.source(name) ?? ("not set" as const) }));

  try {
    return { server: lane.name, status: "ok", keys, ...(await runtime.check()) };
  } catch (error) {
    return {
      server: lane.name,
      status: lane.isConfigured(settings) ? "failed" : "not configured",
      keys,
      summary: settings.secrets.redactError(messageOf(error)),
      warnings: [],
    };
  }
}
