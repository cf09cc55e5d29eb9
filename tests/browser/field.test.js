// Each form that the field reads, and each fault that it names.

import assert from "node:assert/strict";
import { assertShows, focusedId, lookUp, onPage, press, textOf, tictable } from "./harness.js";

onPage("it reads each form of a board", "", async (page) => {
  const board = "XO.OX...X";
  const [header, row] = tictable(["probe"], board).split("\n");
  for (const text of [
    board,
    "x,o,b / o,x,b / b,b,x",
    "XO-\r\nOX-\r\n--X\r\n",
    "X O _\nO X _\n_ _ X",
    "X\tO\t\nO\tX\t\n\t\tX",
    "[['X', 'O', '.'],\n ['O', 'X', '.'],\n ['.', '.', 'X']]",
    " X | O |\n---+---+---\n O | X |\n---+---+---\n   |   | X",
    "| X | O |   |\n|---|---|---|\n| O | X |   |\n|   |   | X |",
    tictable(["show", board]).split("\n").slice(0, 7).join("\n"),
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

onPage("a grid's rules are not cells, and a row of dashes is", "", async (page) => {
  await lookUp(page, " |X| \n---\n |O| \n---\n |X| ");
  await assertShows(page, ".X..O..X.", "#board=bXbbObbXb");
  await lookUp(page, "X|-|-\n-|-|-\n-|-|O");
  await assertShows(page, "X.......O", "#board=XbbbbbbbO");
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
  await lookUp(page, "55");
  assert.match(await textOf(page, "#answer"), /^Read as the code 55. It is not a game: Move 2 takes cell 5/);
});

onPage("a fault is named, and keeps the game and the text", "#moves=95", async (page) => {
  for (const [text, fault] of /** @type {const} */ ([
    ["", /^Type or paste/],
    ["XO.OX..X", /^Found 8 cells/],
    ["XO.OX..0X", /^“0” is not a cell/],
    [" |X| --- |O| --- |X| ", /grouped unevenly/],
    ["X|O|X\n---\nO|X|O", /^Found 2 rows/],
    ["X|O|X\nO|X\nX|O|X", /^Row 2 has 2 cells/],
    ["X|O|X\nO|<b>|O\nX|O|X", /^“<b>” is not a cell/],
    ["1 2 1", /^Move 3 takes cell 1, which is full/],
    ["1 4 2 5 3 7", /^Move 6 comes after the end. X has won/],
    ["4 0 8", /^Move 2 is “0”/],
    ["5 12", /^Move 2 is “12”/],
    ["1,,5", /^Move 2 is missing/],
    ["20000", /neither a game nor a code.*0 to 19682/],
    ["board,code\nX........,6561\n........X,1", /^Found 2 rows of a table/],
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
