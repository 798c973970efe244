import { expect, it } from "vitest";
import { parseKeys } from "../src/index.ts";

it.each([
  "A=1\nB='two words'\n",
  "A=1\rB='two words'",
  "A=1\r\n   \r\nB='two words'\r\n",
  '  # mine\n\texport A = 1 # one\n  B="two words"',
  "A=1\na stray line\nB=two words",
])("reads the keys in %j", (text) => {
  expect(parseKeys(text)).toEqual({ A: "1", B: "two words" });
});
