// The move list, with each mistake and what was better.
//
// A game comes in and is drawn, and each button leads to another step or line of it. A try is listed
// below the played game, so that no row moves when one begins.

import { button, byId, drawing, element } from "./dom.js";
import { cellsOf, exampleLength, play, returnTo, sharedLength, shownPosition } from "./game.js";
import { startsEmpty, stepTo, withExample } from "./game.js";
import { repliesTo } from "./table.js";

/** @import { Game, Go } from "./game.js" */
/** @import { Reply } from "./table.js" */

/** @type {Record<string, string>} */
const OUTCOMES = { x: "X wins", o: "O wins", draw: "Draw" };

/** @type {(game: Game, go: Go) => void} */
export function drawReview(game, go) {
  const shared = sharedLength(game);
  byId("tally").textContent = tally(game.moves);
  byId("tallied").hidden = shared === game.moves.length;
  byId("origin").replaceChildren(...origin(game, go));
  byId("invitation").hidden = !startsEmpty(game) || game.moves.length > 0;

  const name = element("span", "name", startsEmpty(game) ? "Start" : "Given position");
  const start = element("li", "", stepButton(returnTo(game, 0), go, name));
  const playedItems = game.played.map((_, index) => moveItem(returnTo(game, index + 1), go));
  const triedItems = game.moves.slice(shared).map((_, index) => moveItem(stepTo(game, shared + index + 1), go));
  byId("moves").replaceChildren(start, ...playedItems);
  byId("tried").replaceChildren(...triedItems);
  const itemsOfLine = [start, ...playedItems.slice(0, shared), ...triedItems];
  itemsOfLine[game.at].children[0].ariaCurrent = "step";

  byId("try").hidden = triedItems.length === 0;
  const label = `Return to ${cellsOf(game.played).join(", ")}`;
  byId("return").replaceChildren(button("", () => go(returnTo(game, shared + 1)), label));
}

/** @type {(moves: Reply[]) => string} Says nothing until a move has been judged. */
function tally(moves) {
  if (moves.every((move) => move.grade === "example")) return "";
  const mistakes = moves.filter((move) => move.grade === "mistake");
  /** @param {string} player */
  const by = (player) => mistakes.filter((move) => move.player === player).length;
  return mistakes.length === 0 ? "No mistakes" : `Mistakes: ${by("X")} by X, ${by("O")} by O`;
}

/** @type {(game: Game, go: Go) => (Node | string)[]} Says so if any of the past is unknown or only an example. */
function origin(game, go) {
  const length = exampleLength(game);
  if (length > 0) {
    const moves = length === 1 ? "Move 1 is" : `Moves 1 to ${length} are`;
    return [`${moves} only an example: one way to reach the position, not a record of play.`];
  }
  if (startsEmpty(game)) return [];
  const witness = game.start.solution?.witness;
  if (!witness) return ["No game reaches this board, so there are no moves to review."];
  const offer = button("", () => go(withExample(game, witness)), "Show an example game");
  return [element("span", "", "This position came without its moves, so its past is unknown."), offer];
}

/** @type {(step: Game, go: Go, ...label: Node[]) => HTMLElement} */
function stepButton(step, go, ...label) {
  const outcome = shownPosition(step).solution?.outcome;
  if (outcome) label.push(element("span", `outcome ${outcome}`, OUTCOMES[outcome]));
  return button("step", () => go(step), ...label);
}

/** @type {(step: Game, go: Go) => HTMLElement} The row of the last move on the board of `step`. */
function moveItem(step, go) {
  const { cell, player, from, to, grade, comment } = step.moves[step.at - 1];
  const isMistake = grade === "mistake";
  const label = [
    element("span", "number", String(to.solution?.witness.length)),
    element("span", `name ${player.toLowerCase()}`, drawing(player), `cell ${cell}`),
    isMistake ? element("span", "badge", "Mistake") : element("span", "comment", comment),
  ];
  const item = element("li", grade, stepButton(step, go, ...label));
  if (!isMistake) return item;

  const better = repliesTo(from).filter((reply) => reply.grade !== "mistake");
  const branches = better.map((reply) => {
    const branch = button("", () => go(play(stepTo(step, step.at - 1), reply.cell)), String(reply.cell));
    branch.ariaLabel = `Play cell ${reply.cell} instead: ${reply.result}`;
    return branch;
  });
  const advice = [element("span", "cost", comment), element("span", "better", "Better:", ...branches)];
  item.append(element("div", "advice", ...advice));
  return item;
}
