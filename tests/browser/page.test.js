// Drives the page of `tictable explore` in headless Chromium. Set CHROMIUM if it is not on the
// PATH, and SCREENSHOTS to a folder to keep pictures.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

const folder = mkdtempSync(join(tmpdir(), "tictable-"));
const file = join(folder, "explore.html");
execFileSync("cargo", ["run", "--quiet", "--profile", "test", "--", "explore", "-o", file], { stdio: "inherit" });

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/**
 * A test on a fresh page, which also fails if the page throws or asks for anything but itself.
 * @param {string} name
 * @param {string} fragment
 * @param {(page: Page) => Promise<void>} steps
 */
function onPage(name, fragment, steps) {
  test(name, async () => {
    const page = await browser.newPage({ viewport: { width: 960, height: 720 } });
    /** @type {string[]} */
    const trouble = [];
    page.on("pageerror", (error) => trouble.push(error.message));
    page.on("request", (request) => request.url().startsWith("file:") || trouble.push(request.url()));
    await page.goto(pathToFileURL(file) + fragment);
    await steps(page);
    assert.deepEqual(trouble, []);
    await page.close();
  });
}

/** @type {(page: Page, cell: number) => Promise<void>} */
const click = (page, cell) => page.click(`[data-cell="${cell}"]`, { force: true });
/** @type {(page: Page) => Promise<string>} */
const fragment = (page) => page.evaluate(() => location.hash);

onPage("clicks play moves and take them back", "", async (page) => {
  assert.equal(await page.textContent("#verdict"), "X to move: draw in 9");
  for (const cell of [1, 2, 2]) await click(page, cell);
  assert.equal(await fragment(page), "#XO.......");
  assert.equal(await page.textContent("#verdict"), "X to move: X wins in 5");
  await page.click("#back");
  assert.equal(await fragment(page), "#X........");
  await page.click("#best");
  assert.equal(await fragment(page), "#X...O....");
  await page.click("#reset");
  assert.equal(await fragment(page), "#.........");
});

onPage("the keyboard plays a whole game", "", async (page) => {
  for (const key of ["ArrowDown", "ArrowUp", "ArrowLeft", "Enter", "4", "2", "5", "b", "9"]) {
    await page.keyboard.press(key);
  }
  assert.equal(await fragment(page), "#XXXOO....");
  assert.equal(await page.textContent("#verdict"), "X has won");
  assert.equal(await page.locator("#board .line").count(), 3);
  await page.keyboard.press("Backspace");
  assert.equal(await fragment(page), "#XX.OO....");
});

onPage("each empty cell gives its result in words", "#.X..O.OXX", async (page) => {
  const texts = await page.locator("#board button").allTextContents();
  assert.deepEqual(texts, ["O wins in 3", "X", "O wins in 1", "O wins in 3", "O", "O wins in 3", "O", "X", "X"]);
  assert.equal(await page.getAttribute("#board .best", "data-cell"), "3");
  await page.click("#back");
  assert.equal(await fragment(page), "#.X..O.OX.");
});

onPage("a pasted board shows its entry, or why it has none", "", async (page) => {
  await page.fill("#pasted", "x,o,b / o,x,b / b,b,x");
  await page.keyboard.press("Enter");
  assert.match((await page.textContent("#entry")) ?? "", /Code11503Statusx-won/);
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", "XXX\nOOO\n...");
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  assert.equal(await page.textContent("#verdict"), "Unreachable");
  assert.match((await page.textContent("#why")) ?? "", /X holds 123 and O holds 456/);
});

onPage("markup in the fragment stays text", "#<img src%3Dx>%E0%A4<b>", async (page) => {
  assert.match((await page.textContent("#problem")) ?? "", /<img src=x>.*<b>.* is not a board/);
  assert.equal(await page.locator("img, b").count(), 0);
  await page.evaluate(() => (location.hash = "X........"));
  await page.getByText("O to move: draw in 8").waitFor();
});

onPage("the chart has every ply", "", async (page) => {
  const totals = await page.locator("#chart .total").allTextContents();
  assert.deepEqual(totals, ["1", "9", "72", "252", "756", "1,260", "1,520", "1,140", "390", "78"]);
});

onPage("it fits a phone and a desktop, light and dark", "#XO..X....", async (page) => {
  const backgrounds = new Set();
  for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
    for (const width of [340, 960]) {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 720 });
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
      backgrounds.add(await page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor));
      if (process.env.SCREENSHOTS) {
        await page.screenshot({ path: join(process.env.SCREENSHOTS, `${colorScheme}-${width}.png`), fullPage: true });
      }
    }
  }
  assert.equal(backgrounds.size, 2);
});
