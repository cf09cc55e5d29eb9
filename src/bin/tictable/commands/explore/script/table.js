// The solved game, as `table.rs` wrote it into the page.
//
// A code comes in, and its position and replies go out. The script knows no rules: every legal move,
// result and judgement is looked up here.

import { byId } from "./dom.js";

/**
 * @typedef {number} Cell From 1 to 9.
 * @typedef {number} Code A board's index in `rows`.
 * @typedef {number} Phrase An index into `phrases`.
 * @typedef {[cell: Cell, next: Code, result: Phrase, grade: Phrase, comment: Phrase]} PackedReply
 * @typedef {[outcome: Phrase, safe: Phrase, witness: Cell[], mainLine: Cell[], canonical: Code,
 *   replies: PackedReply[]]} PackedSolution
 * @typedef {[board: string, lines: Cell[], status: Phrase, verdict: Phrase, remark: Phrase,
 *   solution: PackedSolution | null]} PackedRow
 */

/**
 * @typedef {object} Position
 * @property {Code} code
 * @property {string} board Nine of `X`, `O` and `.`.
 * @property {Cell[]} lines The cells of every line that a player holds.
 * @property {string} status
 * @property {string} verdict
 * @property {string} remark
 * @property {Solution | null} solution Null if no game reaches the board.
 */

/**
 * @typedef {object} Solution
 * @property {string} outcome `x`, `o` or `draw`.
 * @property {string} safe The safe moves, in words.
 * @property {Cell[]} witness
 * @property {Cell[]} mainLine
 * @property {Code} canonical
 */

/**
 * @typedef {object} Reply A legal move.
 * @property {Cell} cell
 * @property {string} player `X` or `O`.
 * @property {Position} from
 * @property {Position} to
 * @property {string} result As in "X wins in 3".
 * @property {string} grade `best`, `safe` or `mistake`, or `example` if nobody played it.
 * @property {string} comment For a mistake, what it cost.
 */

/** @type {{phrases: string[], rows: PackedRow[], statuses: string[], counts: number[][]}} */
const table = JSON.parse(byId("table").textContent);
const { phrases, rows } = table;
const codes = new Map(rows.map(([board], code) => [board, code]));

/** How many positions there are, by ply and then by status. */
export const { counts, statuses } = table;
export const LAST_CODE = rows.length - 1;
export const EMPTY_BOARD = 0;

/** @type {(board: string) => Code | undefined} */
export const codeOf = (board) => codes.get(board);

/** @type {(code: Code) => Position} */
export function positionOf(code) {
  const [board, lines, status, verdict, remark, solution] = rows[code];
  return {
    code,
    board,
    lines,
    status: phrases[status],
    verdict: phrases[verdict],
    remark: phrases[remark],
    solution: solution && unpackSolution(solution),
  };
}

/** @type {(packed: PackedSolution) => Solution} */
function unpackSolution([outcome, safe, witness, mainLine, canonical]) {
  return { outcome: phrases[outcome], safe: phrases[safe], witness, mainLine, canonical };
}

/** @type {(from: Position) => Reply[]} The legal moves, best first. */
export function repliesTo(from) {
  const solution = rows[from.code][5];
  const packed = solution?.[5] ?? [];
  return packed.map(([cell, next, result, grade, comment]) => {
    const to = positionOf(next);
    const player = to.board[cell - 1];
    return { cell, player, from, to, result: phrases[result], grade: phrases[grade], comment: phrases[comment] };
  });
}

/** @type {(from: Position, cell: Cell) => Reply | undefined} */
export const replyAt = (from, cell) => repliesTo(from).find((reply) => reply.cell === cell);
