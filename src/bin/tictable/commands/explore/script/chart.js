// The chart of all positions, by the number of moves made.
//
// The table's counts come in, and are drawn once. Every count is written out, so none needs a pointer
// to be read.

import { byId, counted, element } from "./dom.js";
import { counts, statuses } from "./table.js";

/** @import { Position } from "./table.js" */

/** @type {(numbers: number[]) => number} */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** @type {(count: number, status: string) => string} As in "120 X won". */
function caption(count, status) {
  const words = status.replaceAll("-", " ").replace(/^[xo]\b/, (player) => player.toUpperCase());
  return `${count.toLocaleString("en")} ${words}`;
}

export function drawChart() {
  const longest = Math.max(...counts.map(sum));
  statuses.forEach((status, index) => {
    const total = sum(counts.map((row) => row[index]));
    byId("legend").append(element("span", "", element("span", `bar ${status}`), caption(total, status)));
  });
  counts.forEach((row, ply) => {
    const parts = statuses.map((status, index) => ({ status, count: row[index] })).filter(({ count }) => count > 0);
    const bars = parts.map(({ status, count }) => {
      const bar = element("span", `bar ${status}`);
      bar.style.setProperty("--share", String(count / longest));
      return bar;
    });
    const columns = [
      element("span", "ply", counted(ply, "move")),
      element("span", "bars", ...bars),
      element("span", "total", sum(row).toLocaleString("en")),
      element("span", "counts", parts.map(({ status, count }) => caption(count, status)).join(" · ")),
    ];
    byId("chart").append(element("li", "", ...columns));
  });
}

/** @param {Position} position */
export function markChartRow(position) {
  const ply = position.solution?.witness.length;
  for (const [index, row] of [...byId("chart").children].entries()) {
    row.ariaCurrent = index === ply ? "true" : null;
  }
}
