import * as z from "zod";
import { showFile, symlinkReply } from "../files/file.ts";
import { showFolder } from "../files/folder.ts";
import { locate } from "../files/locate.ts";
import { defineTool, inputs, lineNumber, optionalText } from "../tool.ts";

export const getFileContents = defineTool({
  name: "get_file_contents",
  effect: "read",
  description:
    "A file's numbered lines, or a folder's entries. A link to either can stand for all " +
    "arguments. For a pull request's version, give its head SHA as ref.",
  input: {
    repo: inputs.repo,
    path: optionalText.describe("Path or link; default: the root"),
    ref: inputs.ref,
    start_line: lineNumber.describe("First line"),
    end_line: lineNumber.describe("Last line"),
    start_column: lineNumber.describe("To go on in a cut line"),
    recursive: z.boolean().optional().describe("List all files below a folder"),
  },

  async run(args, context) {
    const located = await locate(context, args);
    const { content, name } = located;

    if (Array.isArray(content)) return showFolder(context, located, content, args.recursive);
    if (content.type === "symlink") return symlinkReply(name, content.target);
    if (content.type === "submodule") {
      return {
        summary: `${name} is a submodule at commit ${content.sha} of:`,
        data: content.submodule_git_url,
      };
    }
    return showFile(context, located, content, args.start_column);
  },
});
