// The game under review. It is a value: each change makes a new one.

import { EMPTY_BOARD, positionOf, replyAt } from "./table.js";

/** @import { Cell, Code, Position, Reply } from "./table.js" */

/**
 * @typedef {object} Game
 * @property {Position} start The empty board, or a position whose past is unknown.
 * @property {Reply[]} moves
 * @property {number} at How many of the moves are on the board.
 * @property {number} example How many of the first moves are an example, which nobody played.
 */

/** @typedef {(game: Game) => void} Go Makes a game the one on the page. */

/** @type {(code: Code) => Game} */
export const startingAt = (code) => ({ start: positionOf(code), moves: [], at: 0, example: 0 });

export const NEW_GAME = startingAt(EMPTY_BOARD);

/** @type {(game: Game) => boolean} */
export const startsEmpty = (game) => game.start.code === EMPTY_BOARD;

/** @type {(game: Game) => Reply | undefined} The last move on the board. */
export const lastMove = (game) => game.moves[game.at - 1];

/** @type {(game: Game) => Position} */
export const shownPosition = (game) => lastMove(game)?.to ?? game.start;

/** @type {(game: Game) => Cell[]} */
export const cellsOf = (game) => game.moves.map((move) => move.cell);

/** @type {(game: Game, at: number) => Game} */
export const stepTo = (game, at) => ({ ...game, at: Math.max(0, Math.min(at, game.moves.length)) });

/** @type {(game: Game, other: Game) => boolean} Whether `game` begins with all of `other`. */
export const includes = (game, other) =>
  game.start.code === other.start.code && other.moves.every((move, index) => move.cell === game.moves[index]?.cell);

/**
 * Plays a cell on the board that is shown. The game's own next move keeps the moves after it, any
 * other replaces them, and an illegal one changes nothing.
 * @type {(game: Game, cell: Cell) => Game}
 */
export function play(game, cell) {
  const { start, moves, at, example } = game;
  if (moves[at]?.cell === cell) return stepTo(game, at + 1);
  const reply = replyAt(shownPosition(game), cell);
  if (!reply) return game;
  return { start, moves: [...moves.slice(0, at), reply], at: at + 1, example: Math.min(example, at) };
}

/** @type {(game: Game, witness: Cell[]) => Game} Puts the witness of the game's start before its moves. */
export function withExample(game, witness) {
  const whole = [...witness, ...cellsOf(game)].reduce(play, NEW_GAME);
  return { ...whole, at: witness.length + game.at, example: witness.length };
}
