// The game under review.
//
// A game is a value. Each function here takes one and returns a new one, and none touches the page.

import { EMPTY_BOARD, positionOf, replyAt } from "./table.js";

/** @import { Cell, Code, Position, Reply } from "./table.js" */

/**
 * @typedef {object} Game
 * @property {Position} start The empty board, or a position whose past is unknown.
 * @property {Reply[]} played The game as it was played. No try changes it.
 * @property {Reply[]} moves The line on the board: `played` itself, or a try that branches from it.
 * @property {number} at How many of the moves are on the board.
 */

/** @typedef {(game: Game) => void} Go Makes a game the one on the page. */

/** @type {(code: Code) => Game} */
export const startingAt = (code) => ({ start: positionOf(code), played: [], moves: [], at: 0 });

export const NEW_GAME = startingAt(EMPTY_BOARD);

/** @type {(game: Game) => boolean} */
export const startsEmpty = (game) => game.start.code === EMPTY_BOARD;

/** @type {(game: Game) => Reply | undefined} The last move on the board. */
export const lastMove = (game) => game.moves[game.at - 1];

/** @type {(game: Game) => Position} */
export const shownPosition = (game) => lastMove(game)?.to ?? game.start;

/** @type {(moves: Reply[]) => Cell[]} */
export const cellsOf = (moves) => moves.map((move) => move.cell);

/** @type {(game: Game) => number} How many of the first moves are an example, which nobody played. */
export const exampleLength = (game) => game.played.filter((move) => move.grade === "example").length;

/** @type {(game: Game) => number} How many of the first moves belong to the played game. */
export const sharedLength = (game) => game.moves.filter((move) => game.played.includes(move)).length;

/** @type {(game: Game, at: number) => Game} */
export const stepTo = (game, at) => ({ ...game, at: Math.max(0, Math.min(at, game.moves.length)) });

/** @type {(game: Game, at: number) => Game} Leaves any try, for a step of the played game. */
export const returnTo = (game, at) => ({ ...game, moves: game.played, at });

/**
 * Plays a cell on the board that is shown. A known next move is a step, a move after the last one
 * continues the game, any other is a try, and an illegal one changes nothing.
 * @type {(game: Game, cell: Cell) => Game}
 */
export function play(game, cell) {
  const { start, played, at } = game;
  if (game.moves[at]?.cell === cell) return stepTo(game, at + 1);
  const isInPlayed = at <= sharedLength(game);
  if (isInPlayed && played[at]?.cell === cell) return returnTo(game, at + 1);
  const reply = replyAt(shownPosition(game), cell);
  if (!reply) return game;
  const moves = [...game.moves.slice(0, at), reply];
  const continuesPlayed = isInPlayed && at === played.length;
  return { start, played: continuesPlayed ? moves : played, moves, at: at + 1 };
}

/** @type {(game: Game, length: number) => Game} The played game at its start, with its first moves as an example. */
export function markExample(game, length) {
  const example = { grade: "example", comment: "Example" };
  const played = game.played.map((move, index) => (index < length ? { ...move, ...example } : move));
  return returnTo({ ...game, played }, 0);
}

/** @type {(game: Game, witness: Cell[]) => Game} Puts the witness of the game's start before its moves. */
export function withExample(game, witness) {
  const played = [...witness, ...cellsOf(game.played)].reduce(play, NEW_GAME);
  const rewound = markExample(played, witness.length);
  const withTry = [...witness, ...cellsOf(game.moves)].reduce(play, rewound);
  return stepTo(withTry, witness.length + game.at);
}
