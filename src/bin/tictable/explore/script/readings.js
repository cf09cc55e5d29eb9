// Deciding what a pasted text is: a board, a code, a game, or a row that holds one.

import { cellsOf } from "./game.js";
import { Fault, attempt, linesOf, quoted, readBoard, readCode, readMoves, splitMoves } from "./notation.js";
import { statuses } from "./table.js";

/** @import { Game } from "./game.js" */

/**
 * @typedef {object} Reading
 * @property {Game} game
 * @property {string} name As in "the game 5, 1, 9".
 * @property {string} [aside] Why a likelier reading does not fit.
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
  return { game, name: game.at === 0 ? "a new game" : `the game ${cellsOf(game).join(", ")}` };
}

/** The columns of the tool's rows that can be opened. The first that a row has is used. */
const COLUMNS = Object.entries({ moves: asGame, board: asBoard, code: asCode });

/** @type {(text: string) => Reading[]} Every reading that fits, the likeliest first. Throws if none does. */
export function readingsOf(text) {
  const lines = linesOf(text);
  if (text.trim() === "") throw new Fault("Type or paste a board, a code or a game first.");
  if (text.trim().startsWith("{")) return [readRecord(parseObject(text))];

  const [first, ...rest] = lines.map((line) => line.split(/[,\t]/).map((field) => field.trim()));
  const isHeader = COLUMNS.some(([name]) => first.includes(name));
  if (isHeader || isToolRow(first)) {
    const records = isHeader ? rest : [first, ...rest];
    if (records.length !== 1) throw new Fault(`Found ${records.length} rows of a table. Paste one.`);
    if (!isHeader) return readingsOf(first[0]);
    if (rest[0].length !== first.length) throw new Fault("The row and its header have different numbers of columns.");
    return [readRecord(Object.fromEntries(first.map((name, index) => [name, rest[0][index]])))];
  }

  if (/^\d+$/.test(text.trim())) return readDigits(text.trim());
  if (!looksLikeMoves(text)) return [asBoard(text)];
  // The judge's format puts the number of moves on a line of its own, above them.
  const afterCount = lines.slice(1).join("\n");
  if (lines[0].trim() !== String(splitMoves(afterCount).length)) return [asGame(text)];
  const whole = attempt(() => asGame(text));
  return whole instanceof Fault ? [asGame(afterCount)] : [asGame(afterCount), whole];
}

/** @type {(fields: string[]) => boolean} A row of `table` starts with a board; one of `grade` has a status second. */
function isToolRow([first, second = ""]) {
  return (/^[XO.]{9}$/.test(first) && second !== "") || [...statuses, "illegal"].includes(second);
}

/** @type {(text: string) => boolean} */
function looksLikeMoves(text) {
  const [digits, symbols] = [/\d/g, /[xo._b-]/gi].map((pattern) => text.match(pattern)?.length ?? 0);
  const isGrid = linesOf(text).length > 1 && /[|│]/.test(text);
  return text.trim() === "[]" || (digits > symbols && !isGrid);
}

/** @type {(digits: string) => Reading[]} Joined digits may be a game, a code or both. */
function readDigits(digits) {
  const [game, code] = [asGame, asCode].map((read) => attempt(() => read(digits)));
  if (!(game instanceof Fault)) return code instanceof Fault ? [game] : [game, code];
  if (code instanceof Fault) throw new Fault(`That is neither a game nor a code. ${game.message} ${code.message}`);
  return [{ ...code, aside: `It is not a game: ${game.message}` }];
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
