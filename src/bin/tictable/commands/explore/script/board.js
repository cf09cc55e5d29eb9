// The board, and the verdict above it.
//
// A game comes in, and the position that it shows is drawn. A click on a cell goes out as its number.

import { button, byId, drawing, element } from "./dom.js";
import { lastMove, shownPosition } from "./game.js";
import { replyAt } from "./table.js";

/** @import { Game } from "./game.js" */
/** @import { Cell } from "./table.js" */

/** @param {(cell: Cell) => void} onPlay */
export function setUpBoard(onPlay) {
  for (let cell = 1; cell <= 9; cell++) {
    const square = button("", () => onPlay(cell));
    square.dataset.cell = String(cell);
    byId("board").append(square);
  }
}

/** Gives the focus to the board and not to a cell, so that a stray Enter plays nothing. */
export const focusBoard = () => byId("board").focus({ preventScroll: true });

/** @param {Game} game */
export function drawBoard(game) {
  const { verdict, remark } = shownPosition(game);
  byId("verdict").textContent = verdict;
  byId("remark").textContent = remark;
  byId("board").querySelectorAll("button").forEach((square, index) => drawSquare(square, index + 1, game));
}

/** @type {(square: HTMLElement, cell: Cell, game: Game) => void} */
function drawSquare(square, cell, game) {
  const position = shownPosition(game);
  const mark = position.board[cell - 1].replace(".", "");
  const reply = replyAt(position, cell);
  const last = lastMove(game);
  const isLast = last?.cell === cell;
  /** @type {[applies: boolean, className: string, words: string][]} */
  const traits = [
    [reply?.grade === "best", "best", "best move"],
    [position.lines.includes(cell), "line", "in a line"],
    [isLast, "last", "last move"],
    [isLast && last.grade === "mistake", "mistake", "a mistake"],
  ];
  const present = traits.filter(([applies]) => applies);
  const side = reply?.to.solution?.outcome ?? mark.toLowerCase();

  square.className = [side, ...present.map(([, className]) => className)].join(" ");
  const content = reply?.result || mark || "empty";
  square.ariaLabel = [`Cell ${cell}: ${content}`, ...present.map(([, , words]) => words)].join(", ");
  square.ariaDisabled = String(!reply);
  square.replaceChildren(mark ? drawing(mark) : (reply?.result ?? ""));
  if (isLast) square.append(element("span", "badge", last.grade === "mistake" ? "Mistake" : "Last move"));
}
