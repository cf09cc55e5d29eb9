// Reading a code or a list of moves.
//
// Text comes in. Each reader returns a game, or throws a `Fault` that says why there is none.

import { NEW_GAME, play, shownPosition, startingAt } from "./game.js";
import { LAST_CODE, repliesTo } from "./table.js";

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
