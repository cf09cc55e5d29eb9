// Playing, stepping and branching.

import assert from "node:assert/strict";
import { assertShows, click, onPage, press, textOf } from "./harness.js";

onPage("clicks play moves, and buttons step through them", "", async (page) => {
  assert.equal(await textOf(page, "#verdict"), "X to move: draw in 9");
  await click(page, 2, 1, 1);
  await assertShows(page, "OX.......", "#moves=21");
  await page.click("#back");
  await assertShows(page, ".X.......", "#moves=21&at=1");
  await page.click("#forward");
  await assertShows(page, "OX.......", "#moves=21");
  assert.equal(await page.getAttribute("#forward", "aria-disabled"), "true");
  await page.click("#best");
  await assertShows(page, "OX.X.....", "#moves=214");
  await page.click("#reset");
  await assertShows(page, ".........", "#new");
});

onPage("the keyboard plays a whole game and steps through it", "", async (page) => {
  await page.focus('[data-cell="2"]');
  await press(page, "Enter", "5", "1", "4", "b", "9");
  await assertShows(page, "XXXOO....", "#moves=25143");
  assert.equal(await textOf(page, "#verdict"), "X has won");
  assert.equal(await textOf(page, "#remark"), "X holds 1, 2, 3.");
  assert.equal(await page.locator("#board .line").count(), 3);
  await press(page, "Backspace", "ArrowLeft");
  await assertShows(page, "XX..O....", "#moves=25143&at=3");
  await press(page, "Home", "ArrowLeft", "ArrowRight");
  await assertShows(page, ".X.......", "#moves=25143&at=1");
  await press(page, "End");
  await assertShows(page, "XXXOO....", "#moves=25143");
});

onPage("the game's own move keeps the rest, and another one branches", "#moves=9513", async (page) => {
  await page.click("#moves li:nth-child(2) .step");
  await click(page, 5);
  await assertShows(page, "....O...X", "#moves=9513&at=2");
  await click(page, 2);
  await assertShows(page, ".X..O...X", "#moves=952&played=9513");
  await page.getByText("Return to 9, 5, 1, 3").click();
  await assertShows(page, "X...O...X", "#moves=9513&at=3");
});

onPage("Enter after New game does not wipe the next game", "#moves=5", async (page) => {
  await page.click("#reset");
  await press(page, "9", "1", "Enter", "Space");
  await assertShows(page, "O.......X", "#moves=91");
});

onPage("the last move is marked, and the title names the position", "#moves=9513", async (page) => {
  assert.equal(await page.getAttribute("#board .last", "aria-label"), "Cell 3: O, last move, a mistake");
  assert.equal(await page.title(), "X.O.O...X · X to move: X wins in 3 · tictable");
  await press(page, "ArrowLeft");
  assert.equal(await page.getAttribute("#board .last", "aria-label"), "Cell 1: X, last move");
  assert.match(await textOf(page, "#moves [aria-current]"), /^3cell 1/);
  assert.equal(await page.title(), "X...O...X · O to move: draw in 6 · tictable");
});

onPage("each empty cell gives its result in words", "#.X..O.OXX", async (page) => {
  const texts = await page.locator('#board [aria-disabled="false"]').allTextContents();
  assert.deepEqual(texts, ["O wins in 3", "O wins in 1", "O wins in 3", "O wins in 3"]);
  assert.equal(await page.getAttribute("#board .best", "data-cell"), "3");
  assert.match(await textOf(page, "#entry"), /Safe moves1, 3, 4, 6/);
});

onPage("a lost position has no safe moves", "#moves=12597", async (page) => {
  assert.equal(await textOf(page, "#remark"), "Every move loses.");
  assert.match(await textOf(page, "#entry"), /Safe movesNone: every move loses/);
});
