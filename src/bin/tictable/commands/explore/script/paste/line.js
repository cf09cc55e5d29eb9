// The fields of one pasted line, and the cells in them.
//
// A line comes in, and its fields or its joined cells go out. `show/paste/line.rs` explains each step.

import { Fault } from "../notation.js";

/** @typedef {string[]} Fields The fields of one row, with no white space or brackets around them. */

/** @type {(line: string) => Fields} Splits at delimiters, or else at tabs, or else at spaces. */
export function fieldsOf(line) {
  const delimiter = [/[,;|]/, /\t/].find((pattern) => pattern.test(line));
  const fields = delimiter ? line.split(delimiter) : line.trim().split(/\s+/);
  return fields.map((field) => field.trim().replace(/^[[\]]+|[[\]]+$/g, "").trim());
}

/** @type {(fields: Fields) => string[]} A blank field, `None` and `null` each become a dot. */
export function wordsOf(fields) {
  const words = fields.flatMap((field) => field.split(/\s+/));
  return words.map((word) => (["", "None", "null"].includes(word) ? "." : word));
}

/** @type {(fields: Fields, count: number) => string | undefined} If the words are of one length, and `count` in all. */
export function joinCells(fields, count) {
  const words = wordsOf(fields);
  const isEven = words.every((word) => word.length * words.length === count);
  return isEven && words.length > 0 ? words.join("") : undefined;
}

/** @type {(line: string) => Fields} The fields of a whole board, less a frame, a last delimiter or a label. */
export function boardFields(line) {
  const fields = fieldsOf(line);
  if (joinCells(fields, 9) || endsInBrackets(line)) return fields;
  const trimmed = withoutExtras(fields);
  if (joinCells(trimmed, 9)) return trimmed;
  checkCountBeforeLabel(fields);
  return fields;
}

/** @type {(line: string) => boolean} Whether the last field belongs to a list, and so cannot be a label. */
function endsInBrackets(line) {
  const closing = Math.max(line.lastIndexOf("]"), line.lastIndexOf(")"));
  if (closing < 0) return /[[(]/.test(line);
  return !/^[,;|\t ]/.test(line.slice(closing + 1));
}

/** @type {(fields: Fields) => Fields} */
function withoutExtras(fields) {
  const [first, next = ""] = fields;
  const last = fields[fields.length - 1];
  // A first field of 1 could be cell 1, or a row number in front of the nine cells.
  const mayHaveLabel = !first.startsWith("1");
  /** @param {string} field */
  const isLabel = (field) => mayHaveLabel && /^[xo]$|[^xo._b-]/i.test(field);
  if (first === "" && last === "") return fields.slice(1, -1);
  if (first.length === 9 && isLabel(next)) return [first];
  if (last === "" || isLabel(last)) return fields.slice(0, -1);
  return fields;
}

/** @type {(fields: Fields) => void} Throws if too few or too many cells stand before a label of several characters. */
function checkCountBeforeLabel(fields) {
  const words = wordsOf(fields);
  const place = words.findIndex((word) => !/^(\d|[xo._b-]+)$/i.test(word));
  if (place < 0) return;
  const before = words.slice(0, place).join("");
  const isLabel = [...words[place]].length > 1;
  const isMiscounted = /\D/.test(before) && before.length !== 9;
  if (isLabel && isMiscounted) {
    throw new Fault(`A board has 9 cells, but the row has ${before.length} before its label.`);
  }
}
