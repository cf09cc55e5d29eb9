// The move list, with each mistake and what was better.

import { button, byId, drawing, element } from "./dom.js";
import { cellsOf, play, startsEmpty, stepTo, withExample } from "./game.js";
import { repliesTo } from "./table.js";

/** @import { Game, Go } from "./game.js" */
/** @import { Position } from "./table.js" */

/** @type {Record<string, string>} */
const OUTCOMES = { x: "X wins", o: "O wins", draw: "Draw" };

/** @type {(game: Game, previous: Game | null, go: Go) => void} */
export function drawReview(game, previous, go) {
  byId("tally").textContent = game.moves.length > 0 ? tally(game) : "";
  byId("origin").replaceChildren(...origin(game, go));
  const name = element("span", "name", startsEmpty(game) ? "Start" : "Given position");
  const start = stepButton(game, 0, go, game.start, name);
  byId("moves").replaceChildren(element("li", "", start), ...game.moves.map((_, index) => moveItem(game, index, go)));
  byId("invitation").hidden = !startsEmpty(game) || game.moves.length > 0;
  byId("previous").replaceChildren(previous ? returnButton(previous, go) : "");
}

/** @type {(game: Game) => string} */
function tally(game) {
  const mistakes = game.moves.filter((move) => move.grade === "mistake");
  /** @param {string} player */
  const by = (player) => mistakes.filter((move) => move.player === player).length;
  return mistakes.length === 0 ? "No mistakes" : `Mistakes: ${by("X")} by X, ${by("O")} by O`;
}

/** @type {(game: Game, go: Go) => (Node | string)[]} Says so if any of the past is unknown or only an example. */
function origin(game, go) {
  if (game.example > 0) {
    const moves = game.example === 1 ? "Move 1 is" : `Moves 1 to ${game.example} are`;
    return [`${moves} only an example: one way to reach the position, not a record of play.`];
  }
  if (startsEmpty(game)) return [];
  const witness = game.start.solution?.witness;
  if (!witness) return ["No game reaches this board, so there are no moves to review."];
  const offer = button("", () => go(withExample(game, witness)), "Show an example game");
  return ["This position came without its moves, so its past is unknown.", offer];
}

/** @type {(game: Game, at: number, go: Go, position: Position, ...label: Node[]) => HTMLElement} */
function stepButton(game, at, go, position, ...label) {
  const outcome = position.solution?.outcome;
  const step = button("step", () => go(stepTo(game, at)), ...label);
  if (outcome) step.append(element("span", `outcome ${outcome}`, OUTCOMES[outcome]));
  step.ariaCurrent = at === game.at ? "step" : null;
  return step;
}

/** @type {(game: Game, index: number, go: Go) => HTMLElement} */
function moveItem(game, index, go) {
  const { cell, player, from, to, grade, comment } = game.moves[index];
  const isMistake = grade === "mistake";
  const label = [
    element("span", "number", String(to.solution?.witness.length)),
    element("span", `name ${player.toLowerCase()}`, drawing(player), `cell ${cell}`),
    isMistake ? element("span", "badge", "Mistake") : element("span", "comment", comment),
  ];
  const item = element("li", grade, stepButton(game, index + 1, go, to, ...label));
  if (!isMistake) return item;

  const better = repliesTo(from).filter((reply) => reply.grade !== "mistake");
  const branches = better.map((reply) => {
    const branch = button("", () => go(play(stepTo(game, index), reply.cell)), String(reply.cell));
    branch.ariaLabel = `Play cell ${reply.cell} instead: ${reply.result}`;
    return branch;
  });
  const advice = [element("span", "cost", comment), element("span", "better", "Better:", ...branches)];
  item.append(element("div", "advice", ...advice));
  return item;
}

/** @type {(previous: Game, go: Go) => HTMLElement} */
const returnButton = (previous, go) => button("", () => go(previous), `Return to ${cellsOf(previous).join(", ")}`);
