// The game on the page, and all that changes it.
//
// Clicks, keys and addresses come in. Each makes a new game, which is drawn and written to the
// browser's history.

import { fragmentOf, readFragment } from "./address.js";
import { drawBoard, focusBoard, setUpBoard } from "./board.js";
import { drawChart, markChartRow } from "./chart.js";
import { byId } from "./dom.js";
import { drawEntry } from "./entry.js";
import { NEW_GAME, play, shownPosition, stepTo } from "./game.js";
import { answer, clearAnswer, field, setUpLookup } from "./lookup.js";
import { Fault, attempt } from "./notation.js";
import { drawReview } from "./review.js";
import { repliesTo } from "./table.js";

/** @import { Game, Go } from "./game.js" */
/** @typedef {(game: Game) => Game} Action */

let current = NEW_GAME;

/** @satisfies {Record<string, Action>} By the id of the button. */
const CONTROLS = {
  back: (game) => stepTo(game, game.at - 1),
  forward: (game) => stepTo(game, game.at + 1),
  best: (game) => {
    const best = repliesTo(shownPosition(game)).at(0);
    return best ? play(game, best.cell) : game;
  },
  reset: () => NEW_GAME,
};

/** @type {Record<string, Action | undefined>} By the key's name in lower case. */
const KEYS = {
  arrowleft: CONTROLS.back,
  backspace: CONTROLS.back,
  arrowright: CONTROLS.forward,
  home: (game) => stepTo(game, 0),
  end: (game) => stepTo(game, game.moves.length),
  b: CONTROLS.best,
  n: CONTROLS.reset,
};

/** @type {Go} A step replaces its entry in the history. Any other change adds one, so Back undoes it. */
function go(game) {
  const isStep = fragmentOf({ ...game, at: current.at }) === location.hash;
  if (!isStep || game === NEW_GAME) clearAnswer();
  const focused = document.activeElement;
  show(game);
  // Drawing replaces the buttons of the move list, so the one with the focus may be gone.
  if (!focused?.isConnected) focusBoard();
  if (isStep) history.replaceState(null, "", fragmentOf(game));
  else history.pushState(null, "", fragmentOf(game));
}

/** @param {Game} game */
function show(game) {
  current = game;
  const position = shownPosition(game);
  document.title = `${position.board} · ${position.verdict} · tictable`;
  drawBoard(game);
  drawReview(game, go);
  drawEntry(position);
  markChartRow(position);
  for (const [id, action] of Object.entries(CONTROLS)) {
    byId(id).ariaDisabled = String(fragmentOf(action(game)) === fragmentOf(game));
  }
}

function openAddress() {
  clearAnswer();
  const link = attempt(() => readFragment(location.hash));
  if (link instanceof Fault) {
    show(NEW_GAME);
    answer("fault", `This link cannot be opened. ${link.message}`);
    return;
  }
  history.replaceState(null, "", fragmentOf(link.game));
  show(link.game);
  if (link.note) answer("note", link.note);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
  if (event.target === field || isShortcut) return;
  const isCell = /^[1-9]$/.test(event.key);
  const game = isCell ? play(current, Number(event.key)) : KEYS[event.key.toLowerCase()]?.(current);
  if (!game) return;
  event.preventDefault();
  go(game);
}

setUpBoard((cell) => go(play(current, cell)));
setUpLookup(go);
for (const [id, action] of Object.entries(CONTROLS)) byId(id).addEventListener("click", () => go(action(current)));
// If “New game” kept the focus, a later Enter would press it again and wipe the next game.
byId("reset").addEventListener("click", focusBoard);
document.addEventListener("keydown", onKey);
window.addEventListener("popstate", openAddress);
history.scrollRestoration = "manual";

drawChart();
openAddress();
