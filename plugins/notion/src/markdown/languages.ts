/** Notion refuses a whole request over a language that is not on this list. */
const LANGUAGES = (
  "abap, abc, agda, arduino, ascii art, assembly, bash, basic, bnf, c, c#, c++, clojure, " +
  "coffeescript, coq, css, dart, dhall, diff, docker, ebnf, elixir, elm, erlang, f#, flow, " +
  "fortran, gherkin, glsl, go, graphql, groovy, haskell, hcl, html, idris, java, javascript, " +
  "json, julia, kotlin, latex, less, lisp, livescript, llvm ir, lua, makefile, markdown, " +
  "markup, matlab, mathematica, mermaid, nix, notion formula, objective-c, ocaml, pascal, perl, " +
  "php, plain text, powershell, prolog, protobuf, purescript, python, r, racket, reason, ruby, " +
  "rust, sass, scala, scheme, scss, shell, smalltalk, solidity, sql, swift, toml, typescript, " +
  "vb.net, verilog, vhdl, visual basic, webassembly, xml, yaml, java/c/c++/c#"
).split(", ");

const ALIASES: Readonly<Record<string, string>> = {
  assembly: "asm nasm",
  "c#": "cs csharp",
  "c++": "cpp cc cxx hpp",
  c: "h",
  clojure: "clj cljs",
  coffeescript: "coffee",
  diff: "patch",
  docker: "dockerfile containerfile",
  elixir: "ex exs",
  erlang: "erl",
  "f#": "fs fsharp",
  go: "golang",
  graphql: "gql",
  groovy: "gradle",
  haskell: "hs",
  hcl: "tf terraform",
  html: "htm vue svelte",
  javascript: "js jsx mjs cjs node",
  json: "jsonc json5 jsonl ndjson",
  julia: "jl",
  kotlin: "kt kts",
  latex: "tex katex",
  "llvm ir": "llvm",
  makefile: "make mk",
  markdown: "md mdx",
  "objective-c": "objc objectivec",
  ocaml: "ml",
  perl: "pl",
  "plain text": "txt text plain plaintext none log",
  powershell: "ps ps1 pwsh",
  protobuf: "proto",
  python: "py py3 python3",
  ruby: "rb",
  rust: "rs",
  shell: "sh zsh fish console shell-session",
  solidity: "sol",
  sql: "psql pgsql postgres postgresql plpgsql mysql sqlite tsql",
  typescript: "ts tsx mts cts",
  "visual basic": "vb vba",
  webassembly: "wasm wat",
  xml: "svg xsl plist",
  yaml: "yml",
};

const BY_NAME = new Map([
  ...LANGUAGES.map((language) => [language, language] as const),
  ...Object.entries(ALIASES).flatMap(([language, aliases]) =>
    aliases.split(" ").map((alias) => [alias, language] as const),
  ),
]);

export function languageOf(name: string): string | undefined {
  return BY_NAME.get(name.toLowerCase());
}
