// The address, reloading and the browser's history.

import assert from "node:assert/strict";
import { assertShows, click, lookUp, onPage, open, press, textOf } from "./harness.js";

// The witness of this game's last position is 1, 3, 9, 5.
onPage("a reload keeps the order of the moves and the step", "", async (page) => {
  await click(page, 9, 5, 1, 3);
  await page.reload();
  await page.click("#back");
  await assertShows(page, "X...O...X", "#moves=9513&at=3");
  await page.reload();
  await assertShows(page, "X...O...X", "#moves=9513&at=3");
});

onPage("moves add to the browser's history, and steps do not", "", async (page) => {
  await click(page, 5, 1, 9);
  const length = await page.evaluate(() => history.length);
  await press(page, "ArrowLeft", "Home", "5", "ArrowRight", "End");
  await page.click("#moves .step");
  assert.equal(await page.evaluate(() => history.length), length);
  await page.goBack();
  await assertShows(page, "O...X....", "#moves=51");
  await page.goForward();
  await assertShows(page, ".........", "#moves=519&at=0");
});

onPage("Back undoes a new game, a look-up and a branch", "#moves=9513", async (page) => {
  for (const discard of [() => press(page, "n"), () => lookUp(page, "11503")]) {
    await discard();
    assert.equal(await page.locator("#moves .number").count(), 0);
    await page.goBack();
    await assertShows(page, "X.O.O...X", "#moves=9513");
  }
  await press(page, "ArrowLeft", "2");
  await page.goBack();
  await assertShows(page, "X...O...X", "#moves=9513&at=3");
});

onPage("an address edited by hand is taken as written", "#moves=519", async (page) => {
  await page.goto(page.url().slice(0, -1));
  await assertShows(page, "O...X....", "#moves=51");
});

onPage("a bare position has no past until an example is asked for", "#X.O.O...X", async (page) => {
  assert.match(await textOf(page, "#origin"), /its past is unknown/);
  await press(page, "ArrowLeft");
  await assertShows(page, "X.O.O...X", "#board=XbObObbbX");
  assert.equal(await page.locator("#board .last").count(), 0);
  await click(page, 7);
  await assertShows(page, "X.O.O.X.X", "#board=XbObObbbX&moves=7");
  await page.getByText("Show an example game").click();
  await page.reload();
  await assertShows(page, "X.O.O.X.X", "#moves=13957&example=4");
  assert.match(await textOf(page, "#origin"), /^Moves 1 to 4 are only an example/);
  await press(page, "Home", "5");
  await assertShows(page, "....X....", "#moves=5&played=13957&example=4");
});

onPage("links open, and become addresses that end in a letter or digit", "", async (page) => {
  for (const [link, board, address] of [
    ["", ".........", "#new"],
    ["#.........", ".........", "#new"],
    ["#XO..X....", "XO..X....", "#board=XObbXbbbb"],
    ["#xo_/-xb/...", "XO..X....", "#board=XObbXbbbb"],
    ["#XO.%20.X.%20...", "XO..X....", "#board=XObbXbbbb"],
    ["#x,o,b,b,x,b,b,b,b", "XO..X....", "#board=XObbXbbbb"],
    ["#%22XO.%22;%22.X.%22;%22...%22", "XO..X....", "#board=XObbXbbbb"],
    ["#new", ".........", "#new"],
    ["#moves=9513&at=2", "....O...X", "#moves=9513&at=2"],
    ["#moves=12597&example=3", "XO..X.X.O", "#moves=12597&example=3"],
    ["#XXXOOO...", "XXXOOO...", "#board=XXXOOObbb"],
    ["#board=XObbXbbbb&moves=97&at=1", "XO..X...O", "#board=XObbXbbbb&moves=97&at=1"],
  ]) {
    await open(page, link);
    await assertShows(page, board, address, link);
    assert.equal(await textOf(page, "#answer"), "");
  }
});

onPage("a released link that lost its last dots opens, and says so", "", async (page) => {
  for (const link of ["#XO..X", "#xo..x"]) {
    await open(page, link);
    await assertShows(page, "XO..X....", "#board=XObbXbbbb");
    assert.match(await textOf(page, "#answer"), /last dots were cut off/);
  }
});

onPage("a new game clears the fault of a bad link", "#moves=955", async (page) => {
  await press(page, "n");
  await assertShows(page, ".........", "#new");
  assert.equal(await textOf(page, "#answer"), "");
});

onPage("a bad link names its fault and stays in the address", "", async (page) => {
  for (const [link, fault] of [
    ["#moves=955", "Move 3 takes cell 5, which is full."],
    ["#moves=95&at=3", "“at” must be a number from 0 to 2."],
    ["#moves=9&moves=5", "It gives “moves” more than once."],
    ["#mvoes=95", "Its part “mvoes” is unknown."],
    ["#board=XXXXbbbbb&moves=5", "Move 1 is on a board that no game reaches."],
    ["#XO..X.....", "A board has 9 cells, not 10."],
    ["#moves=%3Cimg%3E%20%E0%A4", "Move 1 is “<img>”, but cells are numbered 1 to 9."],
  ]) {
    await open(page, link);
    await assertShows(page, ".........", link);
    assert.equal(await textOf(page, "#answer"), `This link cannot be opened. ${fault}`);
  }
});
