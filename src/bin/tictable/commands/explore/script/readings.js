// Deciding what a pasted text is: a board, a code, a game, a link, or a row that holds one.
//
// The text comes in, and every reading that fits goes out, the likeliest first.

import { readFragment } from "./address.js";
import { cellsOf } from "./game.js";
import { Fault, attempt, linesOf, quoted, readCode, readMoves, splitMoves } from "./notation.js";
import { readBoard } from "./paste/board.js";
import { statuses } from "./table.js";

/** @import { Game } from "./game.js" */

/**
 * @typedef {object} Reading
 * @property {Game} game
 * @property {string} name As in "the game 5, 1, 9".
 * @property {string} [note]
 */

/** @type {(text: string) => Reading} */
function asBoard(text) {
  const game = readBoard(text);
  return { game, name: `the board ${quoted(game.start.board)}` };
}

/** @type {(digits: string) => Reading} */
const asCode = (digits) => ({ game: readCode(digits), name: `the code ${digits}` });

/** @type {(text: string) => Reading} */
function asGame(text) {
  const game = readMoves(splitMoves(text));
  return { game, name: game.at === 0 ? "a new game" : `the game ${cellsOf(game.moves).join(", ")}` };
}

/** The columns of the tool's rows that can be opened. The first that a row has is used. */
const COLUMNS = Object.entries({ moves: asGame, board: asBoard, code: asCode });

/** @type {(text: string) => Reading[]} Every reading that fits, the likeliest first. Throws if none does. */
export function readingsOf(text) {
  const lines = linesOf(text);
  if (lines.length === 0) throw new Fault("Type or paste a board, a code or a game first.");
  if (text.trim().startsWith("{")) return [readRecord(parseObject(text))];
  const fragment = fragmentIn(text);
  if (fragment) return [{ ...readFragment(fragment), name: "a link" }];
  if (/^\d+$/.test(text.trim())) return readDigits(text.trim());

  const row = readExportedRow(lines);
  if (row) return [row];

  const board = attempt(() => asBoard(text));
  if (!(board instanceof Fault)) return [board];
  if (!mayBeMoves(text)) throw board;
  // The judge's format puts the number of moves on a line of its own, above them.
  const afterCount = lines.slice(1).join("\n");
  const startsWithCount = lines[0].trim() === String(splitMoves(afterCount).length);
  if (!startsWithCount) return [asGame(text)];
  const whole = attempt(() => asGame(text));
  return whole instanceof Fault ? [asGame(afterCount)] : [asGame(afterCount), whole];
}

/** @type {(lines: string[]) => Reading | undefined} Reads a CSV row under its header, or a bare row of `grade`. */
function readExportedRow(lines) {
  const [first, ...rest] = lines.map((line) => line.split(/[,\t]/).map((field) => field.trim()));
  const isHeader = COLUMNS.some(([name]) => first.includes(name));
  const isGraded = /^\d*$/.test(first[0]) && [...statuses, "illegal"].includes(first[1]);
  if (!isHeader && !isGraded) return;
  const records = isHeader ? rest : [first, ...rest];
  if (records.length !== 1) throw new Fault("Paste one row of the table.");
  if (isGraded) return asGame(first[0]);
  const [row] = rest;
  if (row.length !== first.length) throw new Fault("The row and its header have different numbers of columns.");
  return readRecord(Object.fromEntries(first.map((name, index) => [name, row[index]])));
}

/** @type {(text: string) => string | undefined} A `#` in a row, a list or a drawing makes no link. */
function fragmentIn(text) {
  const [, address = "", fragment] = /^([^\s,;#]*)(#.*)$/.exec(text.trim()) ?? [];
  const opensAList = /['"[(]$/.test(address);
  return opensAList ? undefined : fragment;
}

/** @type {(text: string) => boolean} Nine digits of only three kinds are a board in numbers. */
function mayBeMoves(text) {
  const digits = text.match(/\d/g) ?? [];
  if (digits.length >= 9 && new Set(digits).size <= 3) return false;
  const hasDigitsAndNoMarks = digits.length > 0 && !/[xo]/i.test(text);
  return text.trim() === "[]" || hasDigitsAndNoMarks;
}

/** @type {(digits: string) => Reading[]} Joined digits may be a game, a code or both. */
function readDigits(digits) {
  if (!mayBeMoves(digits)) return [asBoard(digits)];
  const [game, code] = [asGame, asCode].map((read) => attempt(() => read(digits)));
  if (!(game instanceof Fault)) return code instanceof Fault ? [game] : [game, code];
  if (code instanceof Fault) throw new Fault(`That is neither a game nor a code. ${game.message} ${code.message}`);
  return [code];
}

/** @type {(text: string) => Record<string, unknown>} */
function parseObject(text) {
  try {
    return JSON.parse(text);
  } catch {
    throw new Fault("That is not one whole JSON object. Paste a single row.");
  }
}

/** @type {(record: Record<string, unknown>) => Reading} */
function readRecord(record) {
  const column = COLUMNS.find(([name]) => name in record);
  if (!column) throw new Fault("The row has no “board”, “code” or “moves”.");
  const [name, read] = column;
  const value = record[name];
  return read(typeof value === "string" ? value : JSON.stringify(value));
}
