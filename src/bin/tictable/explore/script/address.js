// A game as the fragment of the page's address, and back. docs/explore.md lists the formats.

import { NEW_GAME, cellsOf, startsEmpty } from "./game.js";
import { Fault, quoted, readBoard, readMoves, splitMoves } from "./notation.js";

/** @import { Game } from "./game.js" */

/**
 * It always ends in a letter or a digit, because programs that find links in text leave out
 * punctuation at the end. That is why an empty cell is `b` here.
 * @type {(game: Game) => string}
 */
export function fragmentOf(game) {
  const parts = new URLSearchParams();
  if (!startsEmpty(game)) parts.set("board", game.start.board.replaceAll(".", "b"));
  if (game.moves.length > 0) parts.set("moves", cellsOf(game).join(""));
  if (game.example > 0) parts.set("example", String(game.example));
  if (game.at < game.moves.length) parts.set("at", String(game.at));
  return `#${parts.toString() || "new"}`;
}

/** @type {(fragment: string) => {game: Game, note?: string}} */
export function readFragment(fragment) {
  if (["", "#new"].includes(fragment)) return { game: NEW_GAME };
  // Unlike `decodeURIComponent`, this never throws.
  const parts = new URLSearchParams(fragment.slice(1));
  if (fragment.includes("=")) return { game: readParts(parts) };

  const board = [...parts.keys()].join("");
  if (!/^[XO.]{1,8}$/.test(board)) return { game: readBoard(board) };
  const note = `The link stops at cell ${board.length}, as if its last dots were cut off. The rest is shown empty.`;
  return { game: readBoard(board.padEnd(9, ".")), note };
}

/** @type {(parts: URLSearchParams) => Game} */
function readParts(parts) {
  for (const name of parts.keys()) {
    if (!["board", "moves", "example", "at"].includes(name)) throw new Fault(`Its part ${quoted(name)} is unknown.`);
    if (parts.getAll(name).length > 1) throw new Fault(`It gives ${quoted(name)} more than once.`);
  }
  const board = parts.get("board");
  const game = readMoves(splitMoves(parts.get("moves") ?? ""), board === null ? NEW_GAME : readBoard(board));
  /** @param {"at" | "example"} name */
  const count = (name) => {
    const digit = parts.get(name) ?? String(game[name]);
    if (/^\d$/.test(digit) && Number(digit) <= game.moves.length) return Number(digit);
    throw new Fault(`${quoted(name)} must be a number from 0 to ${game.moves.length}.`);
  };
  return { ...game, at: count("at"), example: count("example") };
}
