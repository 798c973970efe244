// Hidden characters can carry instructions, or make code read otherwise than it runs. Deleting
// them would damage the text, so each is shown as a marker that can be turned back.

export const MARKER_NOTE = "Each ⟦U+XXXX⟧ stands for one hidden character in the original.";

const HIDDEN = new RegExp(
  [
    String.raw`(?![\t\n]|\r(?:\n|$))[\p{Cc}\p{Default_Ignorable_Code_Point}\u2028\u2029]`,
    // Text that already looks like a marker.
    String.raw`⟦(?=U\+[0-9A-F]{4,6}⟧)`,
  ].join("|"),
  "gu",
);

const EMOJI = String.raw`\p{Extended_Pictographic}`;

/** Emoji, Arabic and Indic scripts are spelled with joiners and selectors. */
const SPELLING = new RegExp(
  [
    String.raw`(?<=${EMOJI})[\ufe0e\ufe0f]`,
    String.raw`\ufe0f(?=\u20e3)`,
    String.raw`(?<=${EMOJI}[\ufe0f\p{Emoji_Modifier}]?)\u200d(?=${EMOJI})`,
    String.raw`(?<=[\u0600-\u0dff])[\u200c\u200d]`,
  ].join("|"),
  "uy",
);

export function reveal(text: string): string {
  return text.replace(HIDDEN, (character, offset: number) => {
    SPELLING.lastIndex = offset;
    if (SPELLING.test(text)) return character;
    return `⟦U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}⟧`;
  });
}

/** The inverse of `reveal`, so that text which was read and is written back stays as it was. */
export function restore(text: string): string {
  return text.replace(/⟦U\+([0-9A-F]{4,5})⟧/g, (marker, hex: string) => {
    const character = String.fromCodePoint(Number.parseInt(hex, 16));
    return character === "⟦" || reveal(`${character} `).startsWith(marker) ? character : marker;
  });
}

/** The characters that a text takes up once it is revealed. */
export function widthOf(text: string): number {
  return reveal(text).length;
}

/** The longest start of `text`, near enough, that takes up at most `room`. */
export function startThatFits(text: string, room: number): string {
  let start = text.slice(0, Math.max(0, room));
  for (let width = widthOf(start); start && width > room; width = widthOf(start)) {
    start = start.slice(0, Math.floor((start.length * room) / width));
  }
  return start.length < text.length ? start.replace(/[\ud800-\udbff]$/, "") : start;
}
