import { type Entry, isLocal } from "../../config/entry.ts";
import { isPlaceholder, settingsOf } from "../../config/variables.ts";
import {
  applyRules,
  error,
  type Finding,
  listOf,
  note,
  type Rules,
  warning,
} from "../../finding.ts";
import { fullNameOf } from "../catalogue.ts";
import type { Probe } from "../probe.ts";
import { schemaFault } from "./schema.ts";

const MAX_INSTRUCTIONS = 4096;
const MAX_FULL_NAME = 128;

const VAGUE_SERVER = /^(my[_-]?)?(mcp|server|mcp[_-]?server|tools?|test|api|app|main)[_-]?\d*$/i;
const VAGUE_TOOLS = `action call data do doit dostuff dothing exec execute get go handle main
  process run set tool`.split(/\s+/);

const RULES: Rules<Probe, readonly Probe[]> = {
  *"server-failed"({ server: { name, entry }, status, reason }) {
    if (status !== "failed") return;

    yield error(`${name} did not start. ${reason}`, fixForFailure(entry));
  },

  *"server-unchecked"({ server: { name, file }, status, reason }) {
    if (status === "not approved") {
      yield warning(
        `${name} came with the project and is not approved, so it was not started.`,
        `If you trust it, approve it in Claude Code, or run doctor with --config ${file}.`,
      );
    }
    if (status === "not checked") {
      yield note(`${name} was not checked. ${reason}`, "See its state with /mcp in Claude Code.");
    }
  },

  *"missing-key"({ server, missing, lane }) {
    // Our lanes take an unexpanded variable as unset, and say so themselves.
    if (missing.length === 0 || lane) return;

    yield (server.approved ? error : warning)(
      `${server.name} needs ${listOf(missing)}. Unset, it gets the text \${${missing[0]}} instead.`,
      `Export it before starting the client, or give a default: \${${missing[0]}:-value}.`,
    );
  },

  *placeholder({ server: { name, entry } }) {
    const args = isLocal(entry) ? (entry.args ?? []) : [];
    const places = [
      ...Object.entries(settingsOf(entry)),
      ...args.map((value, at) => [`Argument ${at + 1}`, value] as const),
    ];

    for (const [place] of places.filter(([, value]) => isPlaceholder(value))) {
      yield warning(
        `${place} of ${name} looks like a README's placeholder.`,
        `Export the real value, and refer to it as \${NAME}.`,
      );
    }
  },

  *"secret-in-project"({ server }) {
    if (server.scope !== "project") return;

    for (const [name, value] of Object.entries(settingsOf(server.entry))) {
      const secret = /token|secret|password|api.?key|authorization/i.test(name);
      if (!value || value.includes("${") || isPlaceholder(value)) continue;
      if (!secret && !/:\/\/[^/:@]*:[^/@]+@/.test(value)) continue;

      yield warning(
        `${name} of ${server.name} is written out in a file that is usually committed.`,
        `Export the value, and refer to it as \${${name.replace(/\W/g, "_").toUpperCase()}}.`,
      );
    }
  },

  *credential({ server: { name }, lane, credential }) {
    if (!lane || !credential) return;

    const set = `\`mcp-lanes keys set ${lane.key}\``;
    if (credential.status === "failed") {
      yield error(
        `${name} cannot use its credential. ${credential.summary}`,
        `Correct it: ${set}.`,
      );
    }
    if (credential.status === "not configured") {
      yield lane.name.endsWith("_writable")
        ? note(`${name} is off, as it has no credential.`, `To allow writing, run ${set}.`)
        : warning(`${name} has no credential.`, `Run ${set}.`);
    }
    for (const text of credential.warnings) {
      yield warning(`${name}: ${text}`, `To change the credential, run ${set}.`);
    }
  },

  *"no-tools"({ server, status, tools, lane }) {
    if (status !== "ok" || tools.length > 0 || lane) return;
    yield warning(`${server.name} starts, but lists no tools.`, "Check its keys and arguments.");
  },

  *instructions({ server: { name }, tools, instructions = "" }) {
    if (tools.length > 0 && instructions.trim() === "") {
      yield warning(
        `${name} has no instructions, so until a tool is loaded the model sees only its name.`,
        "Have the server say what it holds and when to use it, or name its tools in a skill.",
      );
    }
    if (instructions.length > MAX_INSTRUCTIONS) {
      yield warning(
        `Claude Code cuts the instructions of ${name} at 4,096 characters.`,
        "Keep two or three sentences, and move the rest to tool descriptions or a skill.",
      );
    }
  },

  *"vague-name"({ server: { name }, tools }) {
    if (VAGUE_SERVER.test(name)) {
      yield warning(
        `The name ${name} does not tell the model what the server holds.`,
        "Name it after its system and its power, such as billing_readonly.",
      );
    }

    const vague = tools
      .map((tool) => tool.name)
      .filter((tool) => VAGUE_TOOLS.includes(tool.toLowerCase().replace(/[\d_-]/g, "")));
    if (vague.length > 0) {
      yield warning(
        `${name} has tools whose names do not say what they do: ${listOf(vague)}.`,
        "Use a verb and a noun, such as list_invoices.",
      );
    }
  },

  *"no-description"({ server, tools }) {
    const bare = tools.filter((tool) => !tool.description.trim()).map((tool) => tool.name);
    if (bare.length === 0) return;
    yield warning(
      `${server.name} has tools with no description: ${listOf(bare)}.`,
      "Say what each does and when to use it.",
    );
  },

  *"tool-dropped"(probe) {
    for (const tool of probe.tools) {
      const subject = `${tool.name} of ${probe.server.name}`;
      const fault = schemaFault(tool.inputSchema);

      if (fullNameOf(probe, tool).length > MAX_FULL_NAME) {
        const message = `Claude Code drops ${subject}: its full name is over 128 characters.`;
        yield error(message, "Shorten the name of the server or of the tool.");
      } else if (fault?.dropped) {
        yield error(`Claude Code drops ${subject}: ${fault.cause}.`, fault.fix);
      } else if (fault) {
        yield warning(`Claude Code rewrites ${subject}: ${fault.cause}.`, fault.fix);
      }
    }
  },

  *"shared-tool"(probe, probes) {
    const names = new Set(probe.tools.map((tool) => tool.name));

    for (const other of probes.slice(0, probes.indexOf(probe))) {
      const shared = other.tools.map((tool) => tool.name).filter((name) => names.has(name));
      // Our lanes share names by design, and their instructions tell them apart.
      if (shared.length === 0 || (probe.lane && other.lane && probe.lane !== other.lane)) continue;
      yield note(
        `${probe.server.name} and ${other.server.name} both have ${listOf(shared)}.`,
        "In skills and prompts, name the server with the tool.",
      );
    }
  },
};

function fixForFailure(entry: Entry): string {
  if (!isLocal(entry)) return "Check its URL and headers, and that it is running.";

  if (/^[\w.-]+ /.test(entry.command)) {
    return 'Keep only the program in "command", and put the rest in "args".';
  }
  if ([entry.command, ...(entry.args ?? [])].some((word) => word.startsWith("~/"))) {
    return `No shell expands the ~ in its command line. Write \${HOME} instead.`;
  }
  return "Check its command, arguments and keys. Its stderr, if any, is shown with it.";
}

export function checkServers(probes: readonly Probe[]): Finding[] {
  return probes.flatMap((probe) => applyRules(RULES, probe.server, probe, probes));
}
