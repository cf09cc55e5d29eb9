// Nothing moves under the pointer, so a double click or tap does what a single one does.

import assert from "node:assert/strict";
import { assertShows, isFirefox, lookUp, onPage, open, press, textOf } from "./harness.js";

/** @import { Page } from "playwright-core" */

const PHONE = { viewport: { width: 390, height: 664 }, hasTouch: true };

/** @type {(page: Page, selector: string) => Promise<void>} Two single clicks at one point. */
async function clickTwiceInPlace(page, selector) {
  const target = page.locator(selector);
  await target.evaluate((element) => element.scrollIntoView({ block: "center" }));
  const before = await target.boundingBox();
  assert.ok(before);
  for (const _ of [1, 2]) await page.mouse.click(before.x + before.width / 2, before.y + before.height / 2);
  assert.deepEqual(await target.boundingBox(), before);
}

for (const [name, device] of Object.entries({ phone: PHONE, desktop: {} })) {
  /** @param {Page} page */
  const steps = async (page) => {
    await clickTwiceInPlace(page, "#moves li:nth-child(4) .step");
    await assertShows(page, "XO..X....", "#moves=5219&at=3");
    await clickTwiceInPlace(page, '[aria-label^="Play cell 1 instead"]');
    await assertShows(page, "O...X....", "#moves=51&played=5219");
  };
  onPage(`a row and a better move stay in place on a ${name}`, "#moves=5219", steps, device);
}

/** @param {Page} page */
async function doubleTap(page) {
  const row = page.locator("#moves li:last-child .step");
  await row.evaluate((element) => element.scrollIntoView({ block: "start" }));
  const box = await row.boundingBox();
  assert.ok(box);
  for (const _ of [1, 2]) await page.touchscreen.tap(box.x + box.width / 2, box.y + box.height / 2);
  await assertShows(page, "XO..X...O", "#moves=5219");
  assert.deepEqual(await row.boundingBox(), box);
}
// Playwright cannot tap in this Firefox.
if (!isFirefox) onPage("a double tap on a row plays no cell", "#moves=5219&at=1", doubleTap, PHONE);

onPage("a double click on a button that goes away does nothing more", "#XO..X....", async (page) => {
  await page.getByText("Show an example game").dblclick();
  await assertShows(page, "XO..X....", "#moves=125&example=3");
  await lookUp(page, "12597");
  await page.getByText("Open the code 12597").dblclick();
  assert.match(page.url(), /#board=/);
});

/** @param {Page} page */
async function pressOpenTwice(page) {
  /** @type {((x: number, y: number) => Promise<void>)[]} */
  const gestures = [(x, y) => page.mouse.dblclick(x, y)];
  if (!isFirefox) gestures.push((x, y) => page.touchscreen.tap(x, y).then(() => page.touchscreen.tap(x, y)));
  for (const gesture of gestures) {
    await open(page, "");
    await page.fill("#pasted", "12597");
    const box = await page.locator("#open").boundingBox();
    assert.ok(box);
    await gesture(box.x + box.width / 2, box.y + box.height / 2);
    await assertShows(page, "XO..X.X.O", "#moves=12597");
    assert.equal(await textOf(page, "#answer span"), "Read as the game 1, 2, 5, 9, 7.");
  }
}
// The lower the window, the further it scrolls to show the board.
for (const height of [664, 500]) {
  const device = { ...PHONE, viewport: { width: 390, height } };
  onPage(`a double tap on Open opens once, in a window of ${height} px`, "", pressOpenTwice, device);
}

/** @param {Page} page */
async function boardStaysInPlace(page) {
  for (const size of ["100%", "125%", "150%"]) {
    await open(page, "");
    await page.addStyleTag({ content: `:root { font-size: ${size} }` });
    await lookUp(page, "52");
    const before = await page.locator("#board").boundingBox();
    for (const key of ["1", "9", "4", "6", "7", "ArrowLeft", "Home", "n"]) {
      await press(page, key);
      assert.deepEqual(await page.locator("#board").boundingBox(), before, `${size}, after ${key}`);
    }
  }
}
onPage("the board stays in place as the text above it changes", "", boardStaysInPlace, PHONE);
