// Every position, drawn in each style of `tests/styles.json`. The tests of `show` describe that file.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { onPage, tictable } from "./harness.js";

/** @typedef {{name: string, lines: string[], empty: string, mark?: string, survives: number}} Style */

/** @type {Style[]} */
const STYLES = JSON.parse(readFileSync(new URL("../styles.json", import.meta.url), "utf8"));

/**
 * Runs in the page. Returns the first drawing that opens as another board, or is wrongly refused.
 * @type {(job: {style: Style, boards: string[]}) => string | undefined}
 */
function firstFailure({ style, boards }) {
  /** @type {((text: string) => string)[]} What may happen to a text on its way to the clipboard. */
  const mishaps = [
    (text) => text,
    (text) => text.replace(/ +$/gm, "").replaceAll("\n", "\r\n"),
    (text) => `${text.replace(/^/gm, "    ")}\n`,
    (text) => text.trim(),
  ];
  /** @type {(text: string) => string | Error} */
  const boardIn = Reflect.get(globalThis, "boardIn");
  for (const board of boards) {
    const faces = [...board].map((cell, index) =>
      cell === "." ? style.empty.replace("#", String(index + 1)) : (style.mark ?? "@").replace("@", cell),
    );
    const drawn = style.lines.join("\n").replaceAll("@", () => faces.shift() ?? "");
    for (const [index, mishap] of mishaps.entries()) {
      const opened = boardIn(mishap(drawn));
      const isFine = opened instanceof Error ? index >= style.survives : opened === board;
      if (!isFine) return `${opened}:\n${mishap(drawn)}`;
    }
  }
}

onPage("no drawing of any position opens as another board", "", async (page) => {
  const boards = tictable(["table", "--columns", "board", "--no-header"]).trim().split("\n");
  assert.equal(boards.length, 5478);
  // A million pastes would take too long to draw, so a copy of the page lends out its reader.
  const lend = "globalThis.boardIn = (text) => attempt(() => shownPosition(readingsOf(text)[0].game).board);";
  const copy = new URL("lending.html", page.url());
  writeFileSync(copy, tictable(["explore"]).replace('<script type="module">', `$&${lend}`));
  await page.goto(copy.href);
  for (const style of STYLES) assert.equal(await page.evaluate(firstFailure, { style, boards }), undefined, style.name);
});
