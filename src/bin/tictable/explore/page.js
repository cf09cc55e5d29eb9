// @ts-check
// This script knows no rules: every board, move and sentence comes from the embedded table.

/**
 * @typedef {number} Phrase An index into `phrases`.
 * @typedef {[cell: number, board: string, result: Phrase, outcome: Phrase]} Move
 * @typedef {[code: number, lines: string, status: Phrase, verdict: Phrase, safe: string,
 *   best: string, witness: string, mainLine: string, canonical: string, moves: Move[]]} Position
 * @typedef {[code: number, lines: string, reason: Phrase, why: Phrase]} Unreachable
 * @typedef {object} Table
 * @property {string[]} phrases
 * @property {Record<string, Position>} positions
 * @property {Record<string, Unreachable>} unreachable
 * @property {string[]} statuses
 * @property {number[][]} counts By ply, then by status.
 *
 * @typedef {object} View
 * @property {string} verdict
 * @property {string} why
 * @property {string} lines
 * @property {string} best
 * @property {string | null} witness
 * @property {Move[]} moves Best first.
 * @property {Record<string, string | number>} entry
 */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Table} */
const { phrases, positions, unreachable, statuses, counts } = JSON.parse(byId("table").textContent);
const START = ".........";

let board = START;
/** @type {string[]} The boards that were played through to get here. */
let trail = [];

/** @type {(tag: string, className: string, text?: string | number) => HTMLElement} */
function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: String(text) });
}

/** @type {(board: string) => View} */
function view(board) {
  if (board in unreachable) {
    const [code, lines, reason, why] = unreachable[board];
    const entry = { Board: board, Code: code, Status: "unreachable", Reason: phrases[reason] };
    return { verdict: "Unreachable", why: phrases[why], lines, best: "", witness: null, moves: [], entry };
  }
  const [code, lines, status, verdict, safe, best, witness, mainLine, canonical, moves] = positions[board];
  /** @param {string} cells */
  const list = (cells) => [...cells].join(" ") || "–";
  const entry = {
    Board: board,
    Code: code,
    Status: phrases[status],
    "Safe moves": list(safe),
    "Best moves": list(best),
    "Main line": list(mainLine),
    Witness: list(witness),
    Canonical: canonical,
  };
  return { verdict: phrases[verdict], why: "", lines, best, witness, moves, entry };
}

/** @type {(board: string, cell: number) => Move | undefined} */
const moveAt = (board, cell) => view(board).moves.find((move) => move[0] === cell);

const cells = [...START].map((_, index) => {
  const button = element("button", "");
  button.dataset.cell = String(index + 1);
  button.addEventListener("click", () => play(index + 1));
  return button;
});

function render() {
  const { verdict, why, lines, best, witness, moves, entry } = view(board);
  byId("verdict").textContent = verdict;
  byId("why").textContent = why;
  byId("problem").textContent = "";
  cells.forEach((button, index) => {
    const [cell, mark, move] = [String(index + 1), board[index], moveAt(board, index + 1)];
    const text = move ? phrases[move[2]] : mark.replace(".", "");
    const remark = best.includes(cell) ? "best" : lines.includes(cell) ? "line" : "";
    button.textContent = text;
    button.className = `${move ? phrases[move[3]] : `mark ${text.toLowerCase()}`} ${remark}`;
    button.ariaLabel = `Cell ${cell}: ${text || "empty"} ${remark}`.trim();
    button.ariaDisabled = String(!move);
  });
  byId("back").ariaDisabled = String(trail.length === 0);
  byId("best").ariaDisabled = String(moves.length === 0);
  byId("reset").ariaDisabled = String(board === START);
  const rows = Object.entries(entry).map(([name, value]) => [element("dt", "", name), element("dd", "", value)]);
  byId("entry").replaceChildren(...rows.flat());
  [...byId("chart").children].forEach((row, ply) => (row.ariaCurrent = String(ply === witness?.length)));
}

/** @type {(next: string, path: string[]) => void} */
function go(next, path) {
  [board, trail] = [next, path];
  history.replaceState(null, "", `#${board}`);
  render();
}

/** @param {number} cell */
function play(cell) {
  const move = moveAt(board, cell);
  if (move) go(move[1], [...trail, board]);
}

const playBest = () => play(view(board).moves[0]?.[0]);
const reset = () => go(START, []);

function takeBack() {
  const previous = trail.at(-1);
  if (previous) go(previous, trail.slice(0, -1));
}

/**
 * Shows the board in `text`. Its witness stands in for the moves that led to it.
 * @param {string} text
 */
function lookUp(text) {
  const wanted = text.toUpperCase().replace(/[\s,;|/"']/g, "").replace(/[_B-]/g, ".");
  if (!Object.hasOwn(positions, wanted) && !Object.hasOwn(unreachable, wanted)) {
    const shown = text.length > 40 ? `${text.slice(0, 40)}…` : text;
    byId("problem").textContent = `“${shown}” is not a board. Write nine of X, O and . row by row.`;
    return;
  }
  const path = [START];
  for (const cell of view(wanted).witness ?? "") {
    path.push(moveAt(path[path.length - 1], Number(cell))?.[1] ?? START);
  }
  go(wanted, path.slice(0, -1));
}

function readFragment() {
  // Unlike `decodeURIComponent`, this never throws.
  lookUp([...new URLSearchParams(location.hash.slice(1)).keys()].join("") || START);
}

function drawChart() {
  /** @param {number[]} numbers */
  const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
  const longest = Math.max(...counts.map(sum));
  statuses.forEach((status, index) => {
    const item = element("li", "", `${status} ${sum(counts.map((row) => row[index])).toLocaleString("en")}`);
    item.prepend(element("span", `bar ${status}`));
    byId("legend").append(item);
  });
  counts.forEach((row, ply) => {
    const item = element("li", "");
    item.append(element("span", "ply", `ply ${ply}`));
    row.forEach((count, index) => {
      if (count === 0) return;
      const bar = element("span", `bar ${statuses[index]}`);
      bar.style.setProperty("--share", String(count / longest));
      bar.role = "img";
      bar.title = `${count} ${statuses[index]}`;
      item.append(bar);
    });
    item.append(element("span", "total", sum(row).toLocaleString("en")));
    byId("chart").append(item);
  });
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.target instanceof HTMLInputElement || event.ctrlKey || event.metaKey || event.altKey) return;
  const focused = cells.findIndex((cell) => cell === document.activeElement);
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -3, ArrowDown: 3 }[event.key];
  const action = { backspace: takeBack, b: playBest, n: reset }[event.key.toLowerCase()];
  if (step) cells[focused < 0 ? 4 : focused + step]?.focus();
  else if (action) action();
  else if (/^[1-9]$/.test(event.key)) play(Number(event.key));
  else return;
  event.preventDefault();
}

byId("board").append(...cells);
byId("back").addEventListener("click", takeBack);
byId("best").addEventListener("click", playBest);
byId("reset").addEventListener("click", reset);
byId("lookup").addEventListener("submit", (event) => {
  event.preventDefault();
  lookUp(/** @type {HTMLInputElement} */ (byId("pasted")).value);
});
document.addEventListener("paste", (event) => {
  if (!(event.target instanceof HTMLInputElement)) lookUp(event.clipboardData?.getData("text") ?? "");
});
document.addEventListener("keydown", onKey);
window.addEventListener("hashchange", readFragment);

drawChart();
render();
readFragment();
