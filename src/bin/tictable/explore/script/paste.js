// One pasted board. `show/paste.rs` takes the same steps; `tests/pasted.json` tests both.

import { startingAt } from "./game.js";
import { Fault, linesOf, quoted } from "./notation.js";
import { codeOf } from "./table.js";

/** @import { Game } from "./game.js" */

/** @type {(pasted: string) => Game} */
export function readBoard(pasted) {
  const text = (/┌.*┘/s.exec(pasted)?.[0] ?? pasted).replace(/\r\n?/g, "\n");
  const plain = unquote(text.replace(/[│┃║]/g, "|").replaceAll("np.str_", ""));
  const rows = listRows(plain, /['"]/.test(text)) ?? lineRows(plain);
  const cells = rows.map((row) => rowCells(row, 9 / rows.length));
  const isWhole = cells.length > 0 && cells.every(Boolean);

  const symbols = (isWhole ? cells : wordsOf(rows.flat())).join("");
  const stray = /[^xo._b\d-]/iu.exec(symbols);
  if (stray) throw new Fault(`${quoted(stray[0])} is not a cell. Write X, O or a dot.`);
  // Beside marks, or on a board of nothing else, a cell's own number is an empty cell.
  const unknown = new Fault("The symbols are not known, as a number could be any mark. Write X, O or a dot.");
  if (!/[xo]/i.test(symbols) && symbols !== "123456789" && /\d/.test(symbols)) throw unknown;
  if (isWhole) {
    const board = [...symbols].map((cell, index) => (Number(cell) === index + 1 ? "." : cell)).join("");
    const code = codeOf(board.toUpperCase().replace(/[_B-]/g, "."));
    if (code === undefined) throw unknown;
    return startingAt(code);
  }
  // Only joined cells can be counted, since a blank among the others may be one or not.
  if (text.trim() === symbols) throw new Fault(`A board has 9 cells, not ${symbols.length}.`);
  throw new Fault("The cells are not three rows of three. Write a dot for each empty one.");
}

/** @type {(text: string) => string} Puts dots for the blanks of `''`, `' '`, `'XO '` or a board of such rows. */
function unquote(text) {
  const marksAndBlanks = /^([xo ]?|[xo ]{3}|[xo ]{9}|([xo ]{3}\n){2}[xo ]{3})\n*$/i;
  const pieces = text.split(/['"]/).map((piece, index) => {
    const isWhole = index % 2 === 1 || piece === text;
    return isWhole && marksAndBlanks.test(piece) ? piece.replace(/ |^\n*$/g, ".") : piece;
  });
  return pieces.join("");
}

/** @type {(text: string, isQuoted: boolean) => string[][] | undefined} If all cells are in innermost brackets. */
function listRows(text, isQuoted) {
  const innermost = /[[(]([^[\]()]*)[\])]/g;
  const rows = [...text.matchAll(innermost)].map((match) => match[1]);
  if (!/^\s*[[(]/.test(text) || /[^\s,[\]()]/.test(text.replace(innermost, ""))) return;
  // A program that quotes its cells may put a comma after the last.
  return rows.map((row) => fieldsOf(isQuoted ? row.trim().replace(/,+$/, "") : row));
}

/** @type {(text: string) => string[][]} A row ends at a line end or a slash. `-|-|-` is a row, and no rule. */
function lineRows(text) {
  const lines = linesOf(text);
  const isGrid = lines.length > 1 && lines.some((line) => fieldsOf(line).length > 1);
  const rows = lines.filter((line) => {
    const isRule = /--|__|[=+:─━═]/.test(line) || (text.includes("|") && !line.includes("|"));
    return !isGrid || !isRule || /[\p{L}\p{N}]/u.test(line);
  });
  return rows.flatMap((line) => line.split("/")).map(fieldsOf);
}

/** @type {(row: string) => string[]} */
function fieldsOf(row) {
  const delimiter = [/[,;|]/, /\t/].find((pattern) => pattern.test(row));
  const fields = delimiter ? row.split(delimiter) : row.trim().split(/\s+/);
  return fields.map((field) => field.trim().replace(/^[[\]]+|[[\]]+$/g, "").trim());
}

/** @type {(fields: string[], width: number) => string | undefined} Drops a frame, last delimiter or label to fit. */
function rowCells(fields, width) {
  const [first, next = ""] = fields;
  const last = fields[fields.length - 1];
  // A first field of 1 could be cell 1, or a row number in front of the nine cells.
  /** @param {string} field */
  const isLabel = (field) => width === 9 && !first.startsWith("1") && /^[xo]$|[^xo._b-]/i.test(field);
  let trimmed = fields;
  if (first === "" && last === "") trimmed = fields.slice(1, -1);
  else if (first.length === 9 && isLabel(next)) trimmed = [first];
  else if (last === "" || isLabel(last)) trimmed = fields.slice(0, -1);
  const choices = [fields, trimmed].map(wordsOf);
  return choices.find((words) => words.every((word) => word.length * words.length === width))?.join("");
}

/** @type {(fields: string[]) => string[]} */
function wordsOf(fields) {
  const words = fields.flatMap((field) => field.split(/\s+/));
  return words.map((word) => word.replace(/^(None|null|)$/, "."));
}
