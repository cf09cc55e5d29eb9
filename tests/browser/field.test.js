// Each form that the field reads, and each fault that it names.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { assertShows, focusedId, lookUp, onPage, paste, press, textOf, tictable } from "./harness.js";

/** @type {Record<"boards" | "faults", Record<string, string[]>>} The tests of `show` read these too. */
const PASTED = JSON.parse(readFileSync(new URL("../pasted.json", import.meta.url), "utf8"));

onPage("it opens each board that `show` opens", "", async (page) => {
  for (const [board, texts] of Object.entries(PASTED.boards)) {
    for (const text of texts) {
      await paste(page, "OOOOOOOOO");
      await paste(page, text);
      assert.equal(await textOf(page, "#entry .value"), board, text);
    }
  }
});

onPage("it refuses what `show` refuses, for the same reason", "#moves=95", async (page) => {
  for (const [reason, texts] of Object.entries(PASTED.faults)) {
    for (const text of texts) {
      await paste(page, text);
      assert.match(await textOf(page, "#answer"), new RegExp(reason), text);
      await assertShows(page, "....O...X", "#moves=95", text);
    }
  }
});

onPage("it reads a code, and each output of the tool", "", async (page) => {
  const board = "XO.OX...X";
  const [header, row] = tictable(["probe"], board).split("\n");
  for (const text of [
    tictable(["show", board]),
    "11503",
    row,
    `${header}\n${row}`,
    tictable(["probe", "--columns", "ply,code"], board),
    tictable(["probe", "--format", "jsonl"], board),
  ]) {
    await lookUp(page, text);
    await assertShows(page, board, "#board=XObOXbbbX", text);
    assert.equal(await focusedId(page), "board");
    await press(page, "n");
  }
});

onPage("it reads each form of a game", "", async (page) => {
  const graded = tictable(["grade", "--lines"], "95137");
  const asJson = tictable(["grade", "--lines", "--format", "jsonl"], "95137");
  const rows = [graded, graded.split("\n")[1], asJson];
  for (const text of ["95137", "9 5 1 3 7", "9,5,1,3,7", "[9, 5, 1, 3, 7]", "5\n9\n5\n1\n3\n7\n", ...rows]) {
    await lookUp(page, text);
    await assertShows(page, "X.O.O.X.X", "#moves=95137", text);
    assert.equal(await textOf(page, "#answer"), "Read as the game 9, 5, 1, 3, 7.");
    await press(page, "n");
  }
});

onPage("a pasted link opens all that it holds", "#moves=53&played=5219&at=1", async (page) => {
  const link = page.url();
  await press(page, "n");
  await paste(page, link);
  await assertShows(page, "....X....", "#moves=53&played=5219&at=1");
});

onPage("where two readings fit, it says which it took and offers the other", "", async (page) => {
  await lookUp(page, "12597");
  await assertShows(page, "XO..X.X.O", "#moves=12597");
  assert.equal(await textOf(page, "#answer span"), "Read as the game 1, 2, 5, 9, 7.");
  await page.getByText("Open the code 12597").click();
  assert.match(await textOf(page, "#entry"), /Code12597/);
  await lookUp(page, "3\n5\n1\n9");
  await assertShows(page, "O...X...X", "#moves=519");
  await page.getByText("Open the game 3, 5, 1, 9").click();
  await assertShows(page, "X.X.O...O", "#moves=3519");
  await lookUp(page, "11503");
  assert.equal(await textOf(page, "#answer"), "Read as the code 11503.");
});

onPage("a fault is named, and keeps the game and the text", "#moves=95", async (page) => {
  for (const [text, fault] of /** @type {const} */ ([
    ["", /^Type or paste/],
    ["X|O|X\nO|<b>|O\nX|O|X", /^“<” is not a cell/],
    ["1123,illegal,0,0,,2", /^Move 2 takes cell 1, which is full/],
    ["123456789,illegal,1,1,2,8", /^Move 8 comes after the end/],
    ["explore.html#moves=955", /^Move 3 takes cell 5/],
    ["1 2 1", /^Move 3 takes cell 1, which is full/],
    ["1 4 2 5 3 7", /^Move 6 comes after the end. X has won/],
    ["4 0 8", /^Move 2 is “0”/],
    ["5 12", /^Move 2 is “12”/],
    ["1,,5", /^Move 2 is missing/],
    ["20000", /neither a game nor a code.*0 to 19682/],
    ["board,code\nX........,6561\n........X,1", /^Paste one row/],
    ["board,code\nX........", /different numbers of columns/],
    ['{"board": "X........"', /not one whole JSON object/],
    ['{"ply": 1}', /has no “board”/],
  ])) {
    await lookUp(page, text);
    assert.match(await textOf(page, "#answer .fault"), fault);
    await assertShows(page, "....O...X", "#moves=95", text);
    assert.equal(await page.inputValue("#pasted"), text);
    assert.equal(await focusedId(page), "pasted");
  }
});

onPage("a paste outside the field opens at once", "", async (page) => {
  await page.fill("#pasted", "XXX\nOOO\n...");
  await press(page, "ControlOrMeta+a", "ControlOrMeta+x");
  await page.focus("#board");
  await press(page, "ControlOrMeta+v");
  assert.equal(await textOf(page, "#verdict"), "Unreachable");
  assert.match(await textOf(page, "#remark"), /X holds 1, 2, 3 and O holds 4, 5, 6/);
});

onPage("a paste replaces a refused text, but not one that has been edited since", "", async (page) => {
  await paste(page, "XO..X");
  await paste(page, "XO..X....");
  await assertShows(page, "XO..X....", "#board=XObbXbbbb");
  await paste(page, "XO..");
  await press(page, "End", "O");
  await paste(page, "...X");
  assert.equal(await page.inputValue("#pasted"), "XO..O...X");
});

onPage("Escape leaves the field, so that keys play again", "", async (page) => {
  await paste(page, "XO..X");
  await press(page, "Escape", "5");
  await assertShows(page, "....X....", "#moves=5");
});
