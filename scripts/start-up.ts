// What the bundler does so that a server starts sooner.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { Plugin } from "esbuild";

const SDK_FILE = /@modelcontextprotocol[\\/]core[\\/]dist[\\/].*\.mjs$/;
const SCHEMA = /^const (\w+Schema) = (.*(?:\n[\t}\])].*)*);$/gm;

export const startUp: Plugin = {
  name: "start-up",
  setup({ onResolve, onLoad }) {
    // Importing one of Node's modules also loads all of its lazy parts. Requiring it does not.
    onResolve({ filter: /^node:/ }, ({ path, kind }) =>
      kind === "import-statement" ? { path, namespace: "builtin" } : undefined,
    );
    onLoad({ filter: /./, namespace: "builtin" }, ({ path }) => ({
      // So does copying the properties of node:util, which an heir has none of.
      contents: `module.exports = ${path === "node:util" ? "Object.create" : ""}(require("${path}"));`,
    }));

    onResolve({ filter: /^@modelcontextprotocol\/server\/_shims$/ }, () => ({
      path: fileURLToPath(new URL("sdk-shims.ts", import.meta.url)),
    }));

    // The SDK builds every schema of the protocol as it loads. Marked pure, the unused are dropped.
    onLoad({ filter: SDK_FILE }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(
        SCHEMA,
        "const $1 = /* @__PURE__ */ (() => $2)();",
      ),
    }));
  },
};
