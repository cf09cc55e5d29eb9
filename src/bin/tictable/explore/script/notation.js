// Reading a board, a code or a list of moves. Each reader returns a game or throws a `Fault`.

import { counted } from "./dom.js";
import { NEW_GAME, play, shownPosition, startingAt } from "./game.js";
import { LAST_CODE, codeOf, repliesTo } from "./table.js";

/** @import { Game } from "./game.js" */

/** What is wrong with a text, in words for the user. */
export class Fault extends Error {}

/** @type {<T>(read: () => T) => T | Fault} */
export function attempt(read) {
  try {
    return read();
  } catch (error) {
    if (error instanceof Fault) return error;
    throw error;
  }
}

/** @type {(text: string) => string} */
export const quoted = (text) => `“${text.length > 24 ? `${text.slice(0, 24)}…` : text}”`;

/** @type {(text: string) => string[]} A line of tabs is kept, since it is a spreadsheet's row. */
export const linesOf = (text) => text.split(/[\r\n]+/).filter((line) => /[^ ]/.test(line));

/** @type {(digits: string) => Game} */
export function readCode(digits) {
  if (/^(0|[1-9]\d*)$/.test(digits) && Number(digits) <= LAST_CODE) return startingAt(Number(digits));
  throw new Fault(`Codes run from 0 to ${LAST_CODE}.`);
}

/** @type {(text: string) => string[]} The moves of `519`, `5 1 9`, `5,1,9` or `[5, 1, 9]`. */
export function splitMoves(text) {
  const list = text.trim().replace(/^\[(.*)\]$/s, "$1").trim();
  const words = list.split(/\s*[,;|/]\s*|\s+/);
  return words.length === 1 ? [...list] : words;
}

/** @type {(words: string[], from?: Game) => Game} */
export function readMoves(words, from = NEW_GAME) {
  return words.reduce((game, word, index) => {
    const move = `Move ${index + 1}`;
    if (word === "") throw new Fault(`${move} is missing.`);
    if (!/^[1-9]$/.test(word)) throw new Fault(`${move} is ${quoted(word)}, but cells are numbered 1 to 9.`);
    const next = play(game, Number(word));
    if (next !== game) return next;
    const position = shownPosition(game);
    if (!position.solution) throw new Fault(`${move} is on a board that no game reaches.`);
    if (repliesTo(position).length === 0) throw new Fault(`${move} comes after the end. ${position.verdict}.`);
    throw new Fault(`${move} takes cell ${word}, which is full.`);
  }, from);
}

/** @type {(text: string) => Game} */
export function readBoard(text) {
  const lines = linesOf(text.replace(/[│┃║]/g, "|"));
  const separator = /[|\t,;]/.exec(lines.join(""))?.[0] ?? (/\S +\S/.test(text) ? " " : null);
  const isList = /^\s*\[\s*\[/.test(text);
  const cells = lines.length > 1 && separator && !isList ? cellsOfGrid(lines, separator) : cellsInOrder(text);
  const code = codeOf(cells.join(""));
  if (code !== undefined) return startingAt(code);
  throw new Fault(`Found ${counted(cells.length, "cell")}, but a board has 9. Write a dot for each empty cell.`);
}

/** @type {(symbol: string) => string} */
function readCell(symbol) {
  if (/^[xo]$/i.test(symbol)) return symbol.toUpperCase();
  if (/^[._b-]$/i.test(symbol)) return ".";
  throw new Fault(`${quoted(symbol)} is not a cell. Write X, O or a dot.`);
}

/** @type {(text: string) => string[]} Cells that are all written out: `XO.OX...X`, `XO./OX./..X` or `x,o,b,…`. */
function cellsInOrder(text) {
  const groups = text.match(/[^\s,;|/"'[\]]+/g) ?? [];
  const cells = [...groups.join("")].map(readCell);
  // Without this, a ruled grid on one line could add up to nine by counting its rules as cells.
  if (cells.length === 9 && new Set(groups.map((group) => group.length)).size > 1) {
    throw new Fault("The cells are grouped unevenly. Write them joined, in threes, or all apart.");
  }
  return cells;
}

// `-|-|-` is a row of empty cells, but `---|---|---`, `-+-+-` and `-----` are rules.
const ONLY_STROKES = /^[-_=+:|\s\u2500-\u257f]+$/;
const NEVER_A_CELL = /--|__|[=+\u2500-\u257f]/;

/**
 * Three rows whose cells stand apart, with or without rules and a frame. A cell is also empty if it
 * is blank or holds its own number, and a mark may be in brackets, as `tictable show` draws them.
 * @type {(lines: string[], separator: string) => string[]}
 */
function cellsOfGrid(lines, separator) {
  /** @param {string} line */
  const isRule = (line) => ONLY_STROKES.test(line) && (!line.includes(separator) || NEVER_A_CELL.test(line));
  const grid = lines.filter((line) => !isRule(line));
  if (grid.length !== 3) throw new Fault(`Found ${counted(grid.length, "row")}, but a board has 3.`);
  return grid.flatMap((line, row) => {
    const fields = (separator === " " ? line.trim().split(/ +/) : line.split(separator)).map((field) => field.trim());
    const isFramed = separator === "|" && fields.length === 5 && fields[0] === "" && fields[4] === "";
    const symbols = isFramed ? fields.slice(1, -1) : fields;
    if (symbols.length !== 3) throw new Fault(`Row ${row + 1} has ${counted(symbols.length, "cell")}, but needs 3.`);
    return symbols.map((symbol, column) => {
      const isEmpty = symbol === "" || symbol === String(3 * row + column + 1);
      return isEmpty ? "." : readCell(symbol.replace(/^[["'](.)[\]"']$/, "$1"));
    });
  });
}
