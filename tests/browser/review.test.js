// The move list, against the tool's own grades.

import assert from "node:assert/strict";
import { assertShows, focusedId, onPage, press, textOf, tictable } from "./harness.js";

/**
 * @typedef {{board: string, outcome: string, safe: number[]}} Entry
 * @typedef {{moves: number[], x_mistakes: number, o_mistakes: number, first_mistake: number | null}} Grade
 * @typedef {{number: number, player: string, cost: string, better: number[]}} Mistake
 */

/** @type {<Row>(args: string[], input?: string) => Row[]} */
function rowsOf(args, input) {
  const lines = tictable([...args, "--format", "jsonl"], input).trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}

/** @type {(moves: number[]) => string} */
function boardAfter(moves) {
  const cells = Array(9).fill(".");
  moves.forEach((cell, ply) => (cells[cell - 1] = "XO"[ply % 2]));
  return cells.join("");
}

/** @type {(games: string[]) => Mistake[][]} Runs in the page: opens each game and reads its move list. */
function listedMistakes(games) {
  return games.map((moves) => {
    history.replaceState(null, "", `#moves=${moves}`);
    dispatchEvent(new PopStateEvent("popstate"));
    return [...document.querySelectorAll("#moves .mistake")].map((item) => ({
      number: Number(item.querySelector(".number")?.textContent),
      player: item.querySelector("svg")?.ariaLabel ?? "",
      cost: item.querySelector(".cost")?.textContent ?? "",
      better: [...item.querySelectorAll(".better button")].map((button) => Number(button.textContent)).sort(),
    }));
  });
}

onPage("mistakes agree with `grade` on random games", "", async (page) => {
  /** @type {Entry[]} */
  const entries = rowsOf(["table"]);
  const byBoard = new Map(entries.map((entry) => [entry.board, entry]));
  const games = tictable(["generate", "games", "--count", "1000", "--seed", "1", "--lines"]);
  /** @type {Grade[]} */
  const grades = rowsOf(["grade", "--lines"], games);
  assert.equal(grades.length, 1000);

  const listed = await page.evaluate(listedMistakes, grades.map(({ moves }) => moves.join("")));
  grades.forEach(({ moves, x_mistakes, o_mistakes, first_mistake }, index) => {
    const mistakes = listed[index];
    const counts = ["X", "O"].map((side) => mistakes.filter(({ player }) => player === side).length);
    assert.deepEqual([...counts, mistakes[0]?.number ?? null], [x_mistakes, o_mistakes, first_mistake], `${moves}`);
    for (const { number, player, cost, better } of mistakes) {
      const [before, after] = [number - 1, number].map((ply) => byBoard.get(boardAfter(moves.slice(0, ply))));
      const [had, has] = [before, after].map((entry) =>
        entry?.outcome === "draw" ? "draw" : entry?.outcome === player.toLowerCase() ? "win" : "loss",
      );
      assert.deepEqual([cost, better], [`Turns a ${had} into a ${has}.`, before?.safe], `${moves}`);
    }
  });
});

onPage("the list judges each move, and a better move can be tried", "#moves=52193", async (page) => {
  assert.equal(await textOf(page, "#tally"), "Mistakes: 1 by X, 1 by O");
  const judgements = await page.locator("#moves :is(.comment, .badge)").allTextContents();
  assert.deepEqual(judgements, ["Best move", "Mistake", "Best move", "Best defence", "Mistake"]);
  await page.getByLabel("Play cell 4 instead: X wins in 3").click();
  await assertShows(page, "XO.XX...O", "#moves=52194&played=52193");
  assert.equal(await focusedId(page), "board");
});

onPage("a slower win and a faster loss are not mistakes", "#moves=12534", async (page) => {
  const comments = await page.locator("#moves .safe .comment").allTextContents();
  assert.deepEqual(comments, ["Faster loss", "Slower win"]);
  assert.equal(await textOf(page, "#tally"), "Mistakes: 0 by X, 1 by O");
});

onPage("after a take-back, the tally is of the line that is shown", "#moves=51", async (page) => {
  assert.equal((await page.innerText("#score")).trim(), "No mistakes");
  await press(page, "ArrowLeft", "2", "1", "9", "4", "6", "7");
  assert.equal(await textOf(page, "#verdict"), "X has won");
  assert.equal(await page.innerText("#score"), "Your try · Mistakes: 0 by X, 1 by O");
  await page.getByText("Return to 5, 1").click();
  assert.equal((await page.innerText("#score")).trim(), "No mistakes");
});

onPage("the played game outlasts any number of tries and a reload", "#moves=5219", async (page) => {
  const played = await textOf(page, "#moves");
  await page.getByLabel("Play cell 1 instead").click();
  await press(page, "ArrowLeft", "3", "7", "Home", "1", "2");
  await page.reload();
  await assertShows(page, "XO.......", "#moves=12&played=5219");
  assert.equal(await textOf(page, "#moves"), played);
  assert.deepEqual(await page.locator("#tried .name").allTextContents(), ["cell 1", "cell 2"]);
  assert.match(await textOf(page, "#tried [aria-current]"), /^2cell 2/);
  await page.getByText("Return to 5, 2, 1, 9").click();
  await assertShows(page, "....X....", "#moves=5219&at=1");
  assert.ok(await page.isHidden("#try"));
});

onPage("a played move or row leaves the try, and a new game drops both", "#moves=53&played=5219", async (page) => {
  await press(page, "ArrowLeft", "2");
  await assertShows(page, ".O..X....", "#moves=5219&at=2");
  await press(page, "3");
  await page.click("#moves li:last-child .step");
  await assertShows(page, "XO..X...O", "#moves=5219");
  await press(page, "ArrowLeft", "3", "n", "1");
  await assertShows(page, "X........", "#moves=1");
});

// The example is 1, 2, 5, in which 2 would be a mistake.
onPage("the moves of an example are not judged", "#XO..X....", async (page) => {
  await page.getByText("Show an example game").click();
  assert.equal(await textOf(page, "#tally"), "");
  await press(page, "ArrowLeft");
  assert.equal(await page.locator(".mistake").count(), 0);
  await press(page, "End", "9", "8");
  assert.equal(await textOf(page, "#tally"), "Mistakes: 1 by X, 0 by O");
});
