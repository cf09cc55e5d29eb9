// Reading one board from text that a person has pasted. A text that could show two boards is refused.
//
// `show` takes the same steps, and its Rust under `show/paste` explains them. Both are tested with
// `tests/pasted.json` and `tests/styles.json`.

import { startingAt } from "../game.js";
import { Fault, linesOf, quoted } from "../notation.js";
import { codeOf } from "../table.js";
import { NOT_THREE_ROWS, gridRows, isGrid, withoutCoordinates } from "./drawing.js";
import { boardFields, fieldsOf, joinCells, wordsOf } from "./line.js";
import { commasMayTrail, listRows, unquote, unwrap } from "./literal.js";

/** @import { Game } from "../game.js" */
/** @import { Fields } from "./line.js" */

const UNKNOWN_SYMBOLS = "The symbols are not known, as a number could be any mark. Write X, O or a dot.";

/** @type {(pasted: string) => Game} Throws a `Fault` if the text shows no board. */
export function readBoard(pasted) {
  const source = unwrap(normalize(pasted));
  const text = withoutCoordinates(unquote(source));
  const rows = rowsIn(text, commasMayTrail(source));
  const cells = nineCells(rows);
  if (cells) {
    checkSymbols(cells);
    return parseCells(cells);
  }

  const symbols = wordsOf(rows.flat()).join("");
  checkSymbols(symbols);
  // Only joined cells can be counted, since a blank among the others may be a cell or not.
  if (text.trim() === symbols) throw new Fault(`A board has 9 cells, not ${symbols.length}.`);
  throw new Fault(NOT_THREE_ROWS);
}

/** @type {(pasted: string) => string} Leaves one kind of line end, space and bar, and nothing outside a box. */
function normalize(pasted) {
  const boxed = /┌.*(?=┘)/s.exec(pasted)?.[0] ?? pasted;
  return boxed.replace(/\r\n?/g, "\n").replaceAll("\u00a0", " ").replace(/[│┃║]/g, "|");
}

/** @type {(text: string, hasTrailingCommas: boolean) => Fields[]} */
function rowsIn(text, hasTrailingCommas) {
  const list = listRows(text, hasTrailingCommas);
  if (list) {
    const items = list.flat().length;
    if (items > 9) throw new Fault(`A board has 9 cells, but the list has ${items} items.`);
    return list;
  }
  const lines = linesOf(text);
  if (isGrid(lines)) return gridRows(lines);
  const rows = lines.flatMap((line) => line.split("/"));
  return rows.length === 1 ? [boardFields(rows[0])] : rows.map(fieldsOf);
}

/** @type {(rows: Fields[]) => string | undefined} The cells joined, if there are nine and every row has its share. */
function nineCells(rows) {
  if (![1, 3, 9].includes(rows.length)) return;
  const cells = rows.map((row) => joinCells(row, 9 / rows.length));
  return cells.every(Boolean) ? cells.join("") : undefined;
}

/** @type {(symbols: string) => void} Throws unless each is a cell, or a digit that may be its cell's number. */
function checkSymbols(symbols) {
  const stray = /[^xo._b\d-]/iu.exec(symbols);
  if (stray) throw new Fault(`${quoted(stray[0])} is not a cell. Write X, O or a dot.`);
  // With no X or O in sight, the digits may be the marks, unless all nine cells show their own.
  const digitsMayBeMarks = !/[xo]/i.test(symbols) && symbols !== "123456789";
  if (digitsMayBeMarks && /\d/.test(symbols)) throw new Fault(UNKNOWN_SYMBOLS);
}

/** @type {(cells: string) => Game} An empty cell may show its own number. */
function parseCells(cells) {
  const unnumbered = [...cells].map((cell, index) => (Number(cell) === index + 1 ? "." : cell)).join("");
  const code = codeOf(unnumbered.toUpperCase().replace(/[_B-]/g, "."));
  if (code === undefined) throw new Fault(UNKNOWN_SYMBOLS);
  return startingAt(code);
}
