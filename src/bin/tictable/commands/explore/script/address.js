// A game as the fragment of the page's address, and back. docs/explore.md lists the formats.
//
// Links that an earlier release made must still open, so no format may be dropped.

import { NEW_GAME, cellsOf, exampleLength, markExample, sharedLength, startsEmpty } from "./game.js";
import { Fault, quoted, readMoves, splitMoves } from "./notation.js";
import { readBoard } from "./paste/board.js";

/** @import { Game } from "./game.js" */

const PARTS = ["board", "moves", "played", "example", "at"];

/**
 * The fragment always ends in a letter or a digit, because programs that find links in text leave
 * out punctuation at the end. That is why an empty cell is `b` here.
 * @type {(game: Game) => string}
 */
export function fragmentOf(game) {
  const parts = new URLSearchParams();
  if (!startsEmpty(game)) parts.set("board", game.start.board.replaceAll(".", "b"));
  if (game.moves.length > 0) parts.set("moves", cellsOf(game.moves).join(""));
  if (sharedLength(game) < game.moves.length) parts.set("played", cellsOf(game.played).join(""));
  if (exampleLength(game) > 0) parts.set("example", String(exampleLength(game)));
  if (game.at < game.moves.length) parts.set("at", String(game.at));
  return `#${parts.toString() || "new"}`;
}

/** @type {(fragment: string) => {game: Game, note?: string}} */
export function readFragment(fragment) {
  if (["", "#new"].includes(fragment)) return { game: NEW_GAME };
  // Unlike `decodeURIComponent`, `URLSearchParams` never throws on a bad escape.
  const parts = new URLSearchParams(fragment.slice(1));
  if (fragment.includes("=")) return { game: readParts(parts) };

  const board = [...parts.keys()].join("");
  const isCutShort = /^[XO.]{1,8}$/i.test(board);
  if (!isCutShort) return { game: readBoard(board) };
  const note = `The link stops at cell ${board.length}, as if its last dots were cut off. The rest is shown empty.`;
  return { game: readBoard(board.padEnd(9, ".")), note };
}

/** @type {(parts: URLSearchParams) => Game} */
function readParts(parts) {
  for (const name of parts.keys()) {
    if (!PARTS.includes(name)) throw new Fault(`Its part ${quoted(name)} is unknown.`);
    if (parts.getAll(name).length > 1) throw new Fault(`It gives ${quoted(name)} more than once.`);
  }
  /** @type {(name: string, most: number) => number | undefined} */
  const count = (name, most) => {
    const digit = parts.get(name);
    if (digit === null) return;
    if (/^\d$/.test(digit) && Number(digit) <= most) return Number(digit);
    throw new Fault(`${quoted(name)} must be a number from 0 to ${most}.`);
  };
  const board = parts.get("board");
  const moves = parts.get("moves") ?? "";
  const start = board === null ? NEW_GAME : readBoard(board);
  const played = readMoves(splitMoves(parts.get("played") ?? moves), start);
  const rewound = markExample(played, count("example", played.at) ?? 0);
  const game = readMoves(splitMoves(moves), rewound);
  return { ...game, at: count("at", game.moves.length) ?? game.at };
}
