import { isDeepStrictEqual, parseEnv } from "node:util";
import { newlineOf } from "../files/lines.ts";

/**
 * The text of a dotenv file with one name set, or removed if there is no value. Comments and
 * other lines stay. The servers' own parser has the last word on whether the edit is right.
 */
export function editKeys(text: string, name: string, value?: string): string {
  const { [name]: _, ...others } = parseEnv(text);
  const wanted = value === undefined ? others : { ...others, [name]: value };

  const quoted = `"[^"]*"|'[^']*'|\`[^\`]*\``;
  const entry = new RegExp(`^[ \\t]*(export +)?${name}[ \\t]*=[ \\t]*(${quoted})?.*\\r?\\n?`, "gm");
  const newline = newlineOf(text);
  const whole = /(^|\n)$/.test(text) ? text : text + newline;

  // Dotenv has no escapes, so a value needs a kind of quote that it does not itself contain.
  for (const quote of ["'", '"', "`", ""]) {
    const lines = value === undefined ? [] : [`${name}=${quote}${value}${quote}${newline}`];
    const edited = whole.replace(entry, () => lines.pop() ?? "") + lines.join("");
    if (isDeepStrictEqual({ ...parseEnv(edited) }, wanted)) return edited;
  }

  throw new Error(
    "The change would not read back as it was meant. Look for a line without = or an unclosed " +
      `quote in the file; or, if the value mixes all kinds of quote, export ${name} instead.`,
  );
}
