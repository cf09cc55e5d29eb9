// Screen sizes, touch and colours. Set SCREENSHOTS to a folder to keep pictures.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { isFirefox, lookUp, onPage, press } from "./harness.js";

/** @import { Page } from "playwright-core" */

const GAME = "#moves=52193";
const SCREENS = {
  "small-phone": { width: 320, height: 568 },
  phone: { width: 375, height: 667 },
  "landscape-phone": { width: 667, height: 375 },
  desktop: { width: 960, height: 720 },
};

/** @type {(page: Page, name: string) => Promise<void>} */
async function keepPicture(page, name) {
  const folder = process.env.SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `${name}.png`) });
}

/** @type {(page: Page, selector: string) => Promise<void>} */
async function assertInView(page, selector) {
  const isInView = await page.$eval(selector, (element) => {
    const { top, bottom, height } = element.getBoundingClientRect();
    return height > 0 && top >= 0 && bottom <= innerHeight;
  });
  assert.ok(isInView, `${selector} is out of view`);
}

/** @type {(page: Page, selector: string) => Promise<string>} */
const background = (page, selector) => page.$eval(selector, (element) => getComputedStyle(element).backgroundColor);

for (const [name, viewport] of Object.entries(SCREENS)) {
  /** @param {Page} page */
  const steps = async (page) => {
    await keepPicture(page, name);
    assert.equal(await page.$eval("html", (root) => root.scrollWidth - root.clientWidth), 0);
    for (const part of ["#verdict", "#board", "#controls"]) await assertInView(page, part);
    const sides = await page.locator("button:visible, textarea").evaluateAll((targets) =>
      targets.flatMap((target) => [target.getBoundingClientRect().width, target.getBoundingClientRect().height]),
    );
    assert.ok(Math.min(...sides) >= 44, `a touch target is ${Math.min(...sides)} px`);

    await lookUp(page, "12597");
    for (const part of ["#answer", "#verdict", "#board"]) await assertInView(page, part);
    await lookUp(page, "X|O|X\n-+-+-\nO|X\n-+-+-\nX|O|X");
    await assertInView(page, "#answer .fault");
  };
  onPage(`it fits a ${name}`, GAME, steps, { viewport, hasTouch: true });
}

// Firefox cannot be told to emulate these settings.
if (!isFirefox) {
  onPage("it follows the dark setting", GAME, async (page) => {
    const light = await background(page, "html");
    await page.emulateMedia({ colorScheme: "dark" });
    await keepPicture(page, "dark");
    assert.notEqual(await background(page, "html"), light);
  });

  onPage("forced colours keep the winning line and the bars", "#moves=12539", async (page) => {
    await page.emulateMedia({ forcedColors: "active" });
    await keepPicture(page, "forced-colours");
    assert.notEqual(await background(page, "#board .line"), await background(page, "#board button:not(.line)"));
    const bars = await Promise.all(["x-to-move", "x-won", "o-won"].map((bar) => background(page, `#chart .${bar}`)));
    assert.equal(new Set(bars).size, 3);
    assert.equal(await page.$eval("#chart .x-to-move", (bar) => getComputedStyle(bar).borderStyle), "solid");
  });
}

/** @type {(squares: Element[]) => unknown[]} Runs in the page: the cells whose labels overlap or stick out. */
function crowdedCells(squares) {
  /** @param {Element} square */
  const isCrowded = (square) => {
    const cell = square.getBoundingClientRect();
    const number = getComputedStyle(square, "::before");
    const label = document.createRange();
    let freeFrom = cell.top + parseFloat(number.top) + parseFloat(number.fontSize);
    // A result, or a mark and then a badge, must each be below the one before and within the cell.
    for (const part of square.childNodes) {
      label.selectNode(part);
      const { top, bottom, left, right } = label.getBoundingClientRect();
      if (top < freeFrom || bottom > cell.bottom) return true;
      if (left < cell.left || right > cell.right) return true;
      freeFrom = bottom;
    }
    return false;
  };
  return squares.filter(isCrowded).map((square) => square.ariaLabel);
}

/** @type {(page: Page, size: string) => Promise<void>} */
async function fitsLargeText(page, size) {
  await page.addStyleTag({ content: `:root { font-size: ${size} }` });
  await keepPicture(page, `text-${parseInt(size)}`);
  const cutOff = await page.$$eval("#review, #review *, html", (parts) =>
    parts.filter((part) => part.scrollWidth > part.clientWidth).map((part) => part.id || part.tagName),
  );
  assert.deepEqual(cutOff, []);
  for (const _ of ["a mistake", "another move", "the start"]) {
    assert.deepEqual(await page.$$eval("#board button", crowdedCells), []);
    await press(page, "ArrowLeft");
  }
}
for (const width of [320, 390]) {
  const viewport = { width, height: 664 };
  for (const size of ["150%", "200%"]) {
    const name = `nothing is cut off or overprinted at ${size} text and ${width} px`;
    onPage(name, "#moves=52198&played=52193&at=2", (page) => fitsLargeText(page, size), { viewport });
  }
}

onPage("print keeps the winning marks and the bars", "#moves=12539", async (page) => {
  /** Counts the printed pixels that have X's colour. */
  const ink = async () => {
    const input = await page.pdf({ printBackground: false });
    const pixels = execFileSync("pdftoppm", ["-r", "40", "-"], { input, maxBuffer: Infinity });
    return pixels.toString("hex").split("0b62b3").length - 1;
  };
  for (const selector of ["#board .line", "#chart .x-won"]) {
    const before = await ink();
    await page.addStyleTag({ content: `${selector} { background: none !important }` });
    assert.ok((await ink()) < before, `${selector} is not filled`);
  }
});

onPage("the board has lines in a browser without `light-dark()`", GAME, async (page) => {
  await page.$eval("style", (style) => (style.textContent = style.textContent.replaceAll("light-dark(", "unknown(")));
  assert.equal(await page.$eval('[data-cell="4"]', (cell) => getComputedStyle(cell).borderStyle), "solid");
});

onPage("the chart writes out every count", "", async (page) => {
  const totals = await page.locator("#chart .total").allInnerTexts();
  assert.deepEqual(totals, ["1", "9", "72", "252", "756", "1,260", "1,520", "1,140", "390", "78"]);
  const counts = await page.locator("#chart .counts:visible").allInnerTexts();
  assert.deepEqual([counts[5], counts[9]], ["1,140 O to move · 120 X won", "62 X won · 16 draw"]);
});
