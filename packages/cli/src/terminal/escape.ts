import { isUtf8 } from 'node:buffer';

/** What a terminal would obey, and what would break a line or change its direction. */
const CONTROLS = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;
const NAMED: Readonly<Record<string, string>> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

function hex(character: string, digits: number): string {
  return character.charCodeAt(0).toString(16).padStart(digits, '0');
}

function escaped(character: string): string {
  return NAMED[character] ?? (character <= '\xff' ? `\\x${hex(character, 2)}` : `\\u${hex(character, 4)}`);
}

/** Text as one line that a terminal only shows. */
export function printable(text: string): string {
  return text.replace(CONTROLS, escaped);
}

/** The same for bytes. When they are not UTF-8, all but ASCII is escaped. */
export function printableBytes(bytes: Buffer): string {
  return isUtf8(bytes) ? printable(bytes.toString()) : bytes.toString('latin1').replace(/[^ -~]/g, escaped);
}

/** One line of JSON. `JSON.stringify` alone leaves DEL, the C1 controls and the direction marks raw. */
export function printableJson(value: unknown): string {
  return printableJsonText(JSON.stringify(value));
}

/** The same for text that is valid JSON. A raw tab or line break in it can only stand between two tokens. */
export function printableJsonText(json: string): string {
  return json.replace(CONTROLS, (character) => (character in NAMED ? ' ' : `\\u${hex(character, 4)}`));
}
