// The section “This position”.
//
// A position comes in, and its entry in the table is listed in plain words.

import { byId, element } from "./dom.js";
import { positionOf, repliesTo } from "./table.js";

/** @import { Position } from "./table.js" */
/** @typedef {[name: string, meaning: string, value: string]} Fact */

/** @param {Position} position */
export function drawEntry(position) {
  const items = factsOf(position).map(([name, meaning, value]) => {
    const item = element("div", "", element("dt", "", name), element("dd", "value", value || "–"));
    if (meaning) item.append(element("dd", "meaning", meaning));
    return item;
  });
  byId("entry").replaceChildren(...items);
}

/** @type {(position: Position) => Fact[]} */
function factsOf(position) {
  const { board, code, status, solution } = position;
  /** @type {Fact[]} */
  const facts = [
    ["Board", "", board],
    ["Code", "", String(code)],
    ["Status", "", status],
  ];
  if (!solution) return facts;
  const best = repliesTo(position).filter((reply) => reply.grade === "best");
  return [
    ...facts,
    ["Moves made", "By both sides (ply)", String(solution.witness.length)],
    ["Safe moves", "They keep a win or a draw", solution.safe],
    ["Best moves", "They win soonest, draw, or lose latest", best.map((reply) => reply.cell).join(", ")],
    ["Perfect play", "From here to the end (main line)", solution.mainLine.join(", ")],
    ["Example game", "One way to get here (witness)", solution.witness.join(", ")],
    ["Standard form", "Turned or flipped to its lowest code (canonical)", positionOf(solution.canonical).board],
  ];
}
