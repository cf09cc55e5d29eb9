// The syntax of a programming language around a pasted board: a name, a call, quotes and brackets.
//
// Source text comes in, and the bare cells or the items of each row go out. `show/paste/literal.rs`
// explains each step.

import { fieldsOf } from "./line.js";

/** @import { Fields } from "./line.js" */

/** @type {(text: string) => string} Drops `board = `, `array` and `dtype=…`, and Python's triple quotes. */
export function unwrap(text) {
  let value = text.replaceAll("np.str_", "").replaceAll('"""', "").replaceAll("'''", "");
  const equals = value.indexOf("=");
  // Any space after the first may be an empty cell.
  if (equals > 0 && isName(value.slice(0, equals))) value = value.slice(equals + 1).replace(/^ /, "");
  const parenthesis = value.indexOf("(");
  if (parenthesis > 0 && isName(value.slice(0, parenthesis))) value = value.slice(parenthesis);
  const dataType = value.indexOf("dtype=");
  const endsWithDataType = dataType >= 0 && !value.includes("[", dataType);
  return endsWithDataType ? `${value.slice(0, dataType)})` : value;
}

/** @type {(text: string) => boolean} Whether it is a name such as `np.array` or `const board`, and not cells. */
const isName = (text) => /^[a-z][\w. ]*$/i.test(text.trim()) && !text.includes("..");

/** @type {(text: string) => string} Drops the quotes, and puts a dot for each empty cell that they enclosed. */
export function unquote(text) {
  const pieces = text.split(/['"]/);
  if (pieces.length === 1) return dotTheBlanks(text);
  const unquoted = pieces.map((piece, index) => {
    const isQuoted = index % 2 === 1;
    if (!isQuoted) return piece;
    return piece === "" ? "." : dotTheBlanks(piece);
  });
  return unquoted.join("");
}

/** @type {(string: string) => string} Puts dots for spaces in one cell, row or board of marks and spaces. */
function dotTheBlanks(string) {
  const isOneLine = /^([xo ]|[xo ]{3}|[xo ]{9})\n*$/i.test(string);
  return isOneLine || isSquareOfCells(string) ? string.replaceAll(" ", ".") : string;
}

/** @type {(string: string) => boolean} The blank column of `X O⏎O X⏎X O` may be a gap in a wider drawing. */
function isSquareOfCells(string) {
  const lines = /^\n*([xo ]{3})\n([xo ]{3})\n([xo ]{3})\n*$/i.exec(string)?.slice(1);
  if (!lines) return false;
  const keepsTrailingSpaces = lines.some((line) => line.endsWith(" "));
  const hasBlankColumn = [0, 1].some((column) => lines.every((line) => line[column] === " "));
  return keepsTrailingSpaces || !hasBlankColumn;
}

/** @type {(source: string) => boolean} In `[X, O, ]` the last comma does not trail, but has an empty cell after it. */
export const commasMayTrail = (source) => /['"]|None|null/.test(source);

/** @type {(text: string, hasTrailingCommas: boolean) => Fields[] | undefined} If all cells are in innermost brackets. */
export function listRows(text, hasTrailingCommas) {
  if (!/^\s*[[(]/.test(text)) return;
  const innermost = /[[(]([^[\]()]*)[\])]/g;
  const outside = text.replace(innermost, "");
  if (/[^\s,;[\]()]/.test(outside)) return;
  const rows = [...text.matchAll(innermost)].map((match) => match[1]);
  return rows.map((row) => fieldsOf(hasTrailingCommas ? row.trim().replace(/,+$/, "") : row));
}
